package io.nightshift.jobs.internal.xml;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.ParsedRecords;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The elements of one name, or the children of the root. Attributes and child elements are the values. */
public final class XmlRecords extends ParsedRecords {
    /** The name of an element's own text, if it also has attributes or children. */
    private static final String TEXT = "value";

    private final @Nullable String element;
    private final SortedSet<String> lists;
    private final SortedSet<String> repeated = new TreeSet<>();
    private final Set<String> otherNames = new TreeSet<>();
    private @Nullable XMLStreamReader parser;
    private Header last;
    private int depth;
    private boolean found;

    /** @param lists the children that are lists even if they occur once: each a name, or a parent's name, a slash and a name */
    public XmlRecords(Input input, @Nullable String element, Collection<String> lists) throws IOException {
        super(input);
        this.lists = new TreeSet<>(lists);
        this.element = element;
        last = input.header("", List.of(), Header.Style.SPARSE);
    }

    /** The children that occur more than once in some item, as far as the file can be read. */
    public static Set<String> repeatedIn(Input input, @Nullable String element) throws IOException {
        try (var records = new XmlRecords(input, element, List.of())) {
            try {
                XMLStreamReader xml = Xml.parser(records.stream());
                while (records.advance(xml)) {
                    records.noteRepeats(xml);
                }
            } catch (XMLStreamException | NightshiftException e) {
                // The reader reports this when it gets there, so that the items before it can commit.
            }
            return records.repeated;
        }
    }

    @Override
    public String layout() {
        return String.join(",", lists);
    }

    @Override
    public @Nullable Entry next() throws IOException {
        try {
            if (parser == null) {
                parser = Xml.parser(stream());
            }
            return advance(parser) ? record(parser) : null;
        } catch (XMLStreamException e) {
            throw input.fault(
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNumber(),
                    "this is not valid XML: " + Xml.problem(e) + " Correct it, or the encoding that it declares.");
        }
    }

    private boolean advance(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            beginRecord(xml.getLocation().getLineNumber());
            int event = xml.next();
            if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                if (element == null ? depth == 1 : element.equals(xml.getLocalName())) {
                    found = true;
                    return true;
                } else if (depth++ > 0 && otherNames.size() < Limits.NESTING) {
                    otherNames.add(xml.getLocalName());
                }
            }
        }
        if (!found && element != null && !otherNames.isEmpty()) {
            throw input.fault("", "it has no element '" + element + "'." + Names.hint(element, otherNames));
        }
        return false;
    }

    private void noteRepeats(XMLStreamReader xml) throws XMLStreamException {
        String parent = xml.getLocalName();
        Set<String> children = null;
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                children = children == null ? new HashSet<>() : children;
                if (!children.add(xml.getLocalName()) && repeated.size() < Limits.COLUMNS) {
                    repeated.add(parent + "/" + xml.getLocalName());
                }
                noteRepeats(xml);
            }
        }
    }

    private boolean isList(String parent, String child) {
        return !lists.isEmpty() && (lists.contains(child) || lists.contains(parent + "/" + child));
    }

    private Entry record(XMLStreamReader xml) throws XMLStreamException {
        long line = xml.getLocation().getLineNumber();
        Object value = value(xml);
        Map<?, ?> fields = value instanceof Map<?, ?> map
                ? map
                : Values.isBlank(value) ? Map.of() : Map.of(TEXT, requireNonNull(value));
        List<String> names = fields.keySet().stream().map(String::valueOf).toList();
        last = last.names().equals(names) ? last : input.header("line " + line, names, Header.Style.SPARSE);
        return entry(line, Json.write(fields)).holding(last, fields.values().toArray());
    }

    /** The element at which the parser stands: null, its text, or a map in which a repeated name has a list. */
    private @Nullable Object value(XMLStreamReader xml) throws XMLStreamException {
        String parent = xml.getLocalName();
        Map<String, List<@Nullable Object>> parts = new LinkedHashMap<>();
        boolean nil = false;
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(xml.getAttributeNamespace(i))) {
                nil |= xml.getAttributeLocalName(i).equals("nil")
                        && xml.getAttributeValue(i).matches("true|1");
            } else {
                part(parts, xml.getAttributeLocalName(i)).add(xml.getAttributeValue(i));
            }
        }
        var text = new StringBuilder();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                part(parts, xml.getLocalName()).add(value(xml));
            } else if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        if (parts.isEmpty()) {
            return nil ? null : text.toString();
        } else if (!text.toString().isBlank()) {
            part(parts, TEXT).add(text.toString());
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        parts.forEach((name, values) ->
                fields.put(name, values.size() == 1 && !isList(parent, name) ? values.get(0) : values));
        return fields;
    }

    private static List<@Nullable Object> part(Map<String, List<@Nullable Object>> parts, String name) {
        return parts.computeIfAbsent(name, _ -> new ArrayList<>(1));
    }
}
