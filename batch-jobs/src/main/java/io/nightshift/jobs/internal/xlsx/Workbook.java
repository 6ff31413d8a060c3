package io.nightshift.jobs.internal.xlsx;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.spi.Names;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** An open xlsx file: its sheets, its strings, and what its cell styles say about numbers. */
final class Workbook implements Closeable {
    private static final int MOST_STYLES = 100_000;

    private final Input input;
    private final ZipFile zip;
    private final SharedStrings strings = new SharedStrings();
    private final Map<String, String> sheets = new LinkedHashMap<>();
    private final List<String> visible = new ArrayList<>();
    private final List<NumberStyle> styles = new ArrayList<>();
    private boolean from1904;

    private record Link(String type, String part) {}

    Workbook(Input input) throws IOException {
        this.input = input;
        try {
            zip = new ZipFile(input.file().toFile());
        } catch (ZipException e) {
            throw notAWorkbook();
        }
    }

    void load() throws IOException, XMLStreamException {
        String main = partOfType(links(""), "officeDocument").orElseThrow(this::notAWorkbook);
        Map<String, Link> links = links(main);
        try (Part part = open(main)) {
            while (part.find("workbookPr", "sheet")) {
                Link link = links.get(part.attribute("id"));
                if (part.name().equals("workbookPr")) {
                    from1904 |= part.attribute("date1904").matches("1|true");
                } else if (link != null && link.type().endsWith("/worksheet")) {
                    sheets.put(part.attribute("name"), link.part());
                    if (!part.attribute("state").matches("hidden|veryHidden")) {
                        visible.add(part.attribute("name"));
                    }
                }
            }
        }
        Optional<String> shared = partOfType(links, "sharedStrings");
        if (shared.isPresent()) {
            try (Part part = open(shared.get())) {
                while (part.find("si")) {
                    strings.add(part.richText());
                }
            }
        }
        Optional<String> formats = partOfType(links, "styles");
        if (formats.isPresent()) {
            loadStyles(formats.get());
        }
    }

    /** The sheet of that name, or else the only one in view that has values. */
    Part sheet(@Nullable String name) throws IOException, XMLStreamException {
        var candidates = new ArrayList<String>();
        for (String sheet : name == null ? visible : sheets.keySet()) {
            if (name == null ? hasValues(sheet) : name.equalsIgnoreCase(sheet)) {
                candidates.add(sheet);
            }
        }
        if (candidates.size() == 1) {
            return open(requireNonNull(sheets.get(candidates.get(0))));
        } else if (name != null) {
            throw input.fault("", "it has no sheet '" + name + "'." + Names.hint(name, sheets.keySet()));
        }
        throw input.fault(
                "",
                candidates.isEmpty()
                        ? "the workbook is empty: it has no header and no rows."
                        : "several sheets have values: " + String.join(", ", candidates)
                                + ". Give sheet=NAME to say which.");
    }

    String string(int index) throws IOException {
        return strings.get(index);
    }

    /** The value of a number cell with this style. */
    Object number(BigDecimal number, int style) {
        return style >= 0 && style < styles.size() ? styles.get(style).value(number, from1904) : number;
    }

    @Override
    public void close() throws IOException {
        try (zip) {
            strings.close();
        }
    }

    private boolean hasValues(String sheet) throws IOException, XMLStreamException {
        try (Part part = open(requireNonNull(sheets.get(sheet)))) {
            return part.find("v", "is");
        }
    }

    private void loadStyles(String name) throws IOException, XMLStreamException {
        var codes = new HashMap<String, String>();
        try (Part part = open(name)) {
            while (part.find("numFmt", "cellXfs") && !part.name().equals("cellXfs")) {
                codes.put(part.attribute("numFmtId"), part.attribute("formatCode"));
            }
        }
        try (Part part = open(name)) {
            for (boolean found = part.find("cellXfs");
                    found && part.nextWithin("cellXfs") && styles.size() < MOST_STYLES; ) {
                if (part.name().equals("xf")) {
                    styles.add(NumberStyle.of(part.attribute("numFmtId"), codes.get(part.attribute("numFmtId"))));
                }
            }
        }
    }

    private Map<String, Link> links(String from) throws IOException, XMLStreamException {
        String folder = from.substring(0, from.lastIndexOf('/') + 1);
        var links = new HashMap<String, Link>();
        try (Part part = open(folder + "_rels/" + from.substring(folder.length()) + ".rels")) {
            while (part.find("Relationship")) {
                String target = part.attribute("Target");
                links.put(
                        part.attribute("Id"),
                        new Link(
                                part.attribute("Type"),
                                target.startsWith("/") ? target.substring(1) : folder + target));
            }
        }
        return links;
    }

    private static Optional<String> partOfType(Map<String, Link> links, String type) {
        return links.values().stream()
                .filter(link -> link.type().endsWith("/" + type))
                .map(Link::part)
                .findFirst();
    }

    private Part open(String name) throws IOException, XMLStreamException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw notAWorkbook();
        }
        return new Part(input, zip, entry);
    }

    private NightshiftException notAWorkbook() {
        return input.fault(
                "",
                "this is not an xlsx workbook. It may be cut short, have a password, or be CSV, xls or ods under"
                        + " another name. Save it as xlsx.");
    }
}
