package io.nightshift.jobs.internal.xlsx;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.InputBytes;
import io.nightshift.jobs.internal.input.Meter;
import io.nightshift.jobs.internal.input.ParsedRecords;
import io.nightshift.jobs.internal.xml.Xml;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML part of a workbook, read under the input's limits. */
final class Part implements Closeable {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final Input input;
    private final Meter meter;
    private final long size;
    private final XMLStreamReader xml;
    private String unit = "part";
    private long number;

    Part(Input input, ZipFile zip, ZipEntry entry) throws IOException, XMLStreamException {
        this.input = input;
        size = Math.max(1, entry.getSize());
        if (size > input.unpackedLimit()) {
            throw input.unpacksTooFar(input.unpackedLimit());
        }
        meter = new Meter(InputBytes.unpacked(input, zip.getInputStream(entry)));
        ParsedRecords.allowRecord(meter, input, unit, number);
        xml = Xml.parser(meter);
    }

    /** Moves to the next element with one of these names, and allows it a record's size. False at the end. */
    boolean find(String... names) throws XMLStreamException {
        while (xml.hasNext()) {
            ParsedRecords.allowRecord(meter, input, unit, number);
            if (xml.next() == XMLStreamConstants.START_ELEMENT
                    && Arrays.asList(names).contains(name())) {
                return true;
            }
        }
        return false;
    }

    /** Moves to the next element within the open one of this name. False at its end. */
    boolean nextWithin(String parent) throws XMLStreamException {
        while (xml.next() != XMLStreamConstants.END_ELEMENT || !name().equals(parent)) {
            if (xml.isStartElement()) {
                return true;
            }
        }
        return false;
    }

    /** Says where the part is, for errors. */
    void at(String what, long which) {
        unit = what;
        number = which;
    }

    String name() {
        return xml.getLocalName();
    }

    /** Empty if the element has no such attribute. */
    String attribute(String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    String text() throws XMLStreamException {
        return xml.getElementText();
    }

    /** The text of a string element, whose runs may have formats, without its phonetic hints. */
    String richText() throws XMLStreamException {
        String parent = name();
        var text = new StringBuilder();
        while (nextWithin(parent)) {
            if (name().equals("t")) {
                text.append(text());
            } else if (name().equals("rPh")) {
                while (nextWithin("rPh")) {
                    text();
                }
            }
        }
        return text.indexOf("_x") < 0
                ? text.toString()
                : ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1), 16))));
    }

    double progress() {
        return (double) meter.count() / size;
    }

    @Override
    public void close() throws IOException {
        meter.close();
    }
}
