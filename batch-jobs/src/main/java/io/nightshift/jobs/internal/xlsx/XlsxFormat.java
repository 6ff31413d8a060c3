package io.nightshift.jobs.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.jobs.internal.output.Format;
import io.nightshift.jobs.internal.xml.Xml;
import io.nightshift.spi.StepServices;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one sheet, and packs it into a workbook.
 *
 * <p>A text is always a string cell. So is a number or time that a sheet's 15 digits would round.
 */
public final class XlsxFormat implements Format {
    private static final int MOST_ROWS = 1_048_576;
    private static final int MOST_CHARACTERS = 32_767;
    private static final int DIGITS = 15;
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
    private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
    private static final String MAIN = "xmlns=\"" + SCHEMAS + "spreadsheetml/2006/main\"";
    private static final String LINK_TYPES = SCHEMAS + "officeDocument/2006/relationships";
    private static final String STYLES = "<styleSheet " + MAIN + ">"
            + "<numFmts count=\"2\"><numFmt numFmtId=\"164\" formatCode=\"yyyy\\-mm\\-dd\"/>"
            + "<numFmt numFmtId=\"165\" formatCode=\"yyyy\\-mm\\-dd\\ hh:mm:ss\"/></numFmts>"
            + "<fonts count=\"1\"><font><sz val=\"11\"/><name val=\"Calibri\"/></font></fonts>"
            + "<fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>"
            + "<fill><patternFill patternType=\"gray125\"/></fill></fills>"
            + "<borders count=\"1\"><border/></borders><cellStyleXfs count=\"1\"><xf/></cellStyleXfs>"
            + "<cellXfs count=\"4\"><xf numFmtId=\"0\"/><xf numFmtId=\"164\" applyNumberFormat=\"1\"/>"
            + "<xf numFmtId=\"165\" applyNumberFormat=\"1\"/><xf numFmtId=\"49\" applyNumberFormat=\"1\"/></cellXfs>"
            + "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles></styleSheet>";

    private final String sheet;
    private final boolean header;
    private long emptyRows;

    public XlsxFormat(String sheet, boolean header) {
        if (!sheet.matches("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}]{1,31}(?<!')")) {
            throw Settings.invalid("sheet", "a name of up to 31 characters without [ ] : * ? / \\", sheet);
        }
        this.sheet = sheet;
        this.header = header;
    }

    /** Such as {@code A} for 0 and {@code AA} for 26. */
    static String column(int index) {
        return (index < 26 ? "" : column(index / 26 - 1)) + (char) ('A' + index % 26);
    }

    @Override
    public void begin(StringBuilder out, Header columns) {
        // Wide enough for a timestamp, which would otherwise show as ####.
        out.append(DECLARATION + "<worksheet " + MAIN
                        + "><sheetFormatPr defaultColWidth=\"20\" defaultRowHeight=\"15\"/>")
                .append("<sheetData>");
        if (header) {
            cells(out, columns, columns.names()::get, 1);
        }
    }

    @Override
    public void row(StringBuilder out, Header columns, Row values, long index) {
        long number = index + (header ? 2 : 1);
        if (number > MOST_ROWS) {
            throw new NightshiftException(
                    "A sheet holds " + MOST_ROWS + " rows, and there are more. Restart with --from"
                            + " and this step's name, giving rows-per-file=1000000, or export as CSV.");
        }
        emptyRows += values.values().stream().allMatch(Objects::isNull) ? 1 : 0;
        cells(out, columns, values::value, number);
    }

    @Override
    public void end(StringBuilder out, long rows) {
        out.append("</sheetData></worksheet>");
    }

    @Override
    public void report(StepServices step) {
        if (emptyRows > 0) {
            step.note(NULL_ROWS, emptyRows);
        }
        emptyRows = 0;
    }

    @Override
    public Optional<Packing> packing() {
        return Optional.of((text, file) -> {
            try (var zip = new ZipOutputStream(file)) {
                part(
                        zip,
                        "[Content_Types].xml",
                        "<Types xmlns=\"" + SCHEMAS + "package/2006/content-types\">"
                                + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                                + type("workbook", "sheet.main") + type("styles", "styles")
                                + type("worksheets/sheet1", "worksheet")
                                + "</Types>");
                part(zip, "_rels/.rels", links(link("officeDocument", "xl/workbook.xml")));
                part(
                        zip,
                        "xl/_rels/workbook.xml.rels",
                        links(link("worksheet", "worksheets/sheet1.xml") + link("styles", "styles.xml")));
                part(
                        zip,
                        "xl/workbook.xml",
                        "<workbook " + MAIN + " xmlns:r=\"" + LINK_TYPES + "\"><sheets><sheet name=\""
                                + Xml.escape(new StringBuilder(), sheet)
                                + "\" sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>");
                part(zip, "xl/styles.xml", STYLES);
                zip.putNextEntry(entry("xl/worksheets/sheet1.xml"));
                text.copyTo(zip);
            }
        });
    }

    private static void cells(StringBuilder out, Header columns, IntFunction<@Nullable Object> values, long number) {
        out.append("<row r=\"").append(number).append("\">");
        for (int i = 0; i < columns.size(); i++) {
            Object value = values.apply(i);
            if (value != null) {
                out.append("<c r=\"").append(column(i)).append(number).append('"');
                if (!typed(out, value)) {
                    string(out, columns.names().get(i), Values.text(value));
                }
                out.append("</c>");
            }
        }
        out.append("</row>\n");
    }

    /** Appends the value as a boolean, number or date, if a sheet holds it exactly. */
    private static boolean typed(StringBuilder out, Object value) {
        if (value instanceof Boolean truth) {
            out.append(" t=\"b\"><v>").append(truth ? 1 : 0).append("</v>");
            return true;
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            var exact = new BigDecimal(number.toString());
            boolean fits = exact.precision() <= DIGITS && Math.abs(exact.scale()) < 290;
            out.append(fits ? "><v>" + exact + "</v>" : "");
            return fits;
        }
        LocalDateTime moment = value instanceof LocalDate date
                ? date.atStartOfDay()
                : value instanceof LocalDateTime local ? local : LocalDateTime.MIN;
        long day = ChronoUnit.DAYS.between(NumberStyle.EPOCH, moment.toLocalDate());
        if (day < NumberStyle.FIRST_TRUE_DAY
                || day > NumberStyle.LAST_DAY
                || moment.get(ChronoField.NANO_OF_SECOND) % 1_000_000 != 0) {
            return false;
        }
        BigDecimal fraction = BigDecimal.valueOf(moment.get(ChronoField.MILLI_OF_DAY))
                .divide(BigDecimal.valueOf(NumberStyle.MILLIS_PER_DAY), 11, RoundingMode.HALF_UP);
        out.append(value instanceof LocalDate ? " s=\"1\"><v>" : " s=\"2\"><v>")
                .append(fraction.add(BigDecimal.valueOf(day))
                        .stripTrailingZeros()
                        .toPlainString())
                .append("</v>");
        return true;
    }

    private static void string(StringBuilder out, String column, String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new BadItemException(
                    new Unfit("at most " + MOST_CHARACTERS + " characters, as a cell holds").describe(column, text));
        }
        var legal = new StringBuilder();
        text.replace("_x", "_x005F_x").codePoints().forEach(c -> {
            if (Xml.isLegal(c)) {
                legal.appendCodePoint(c);
            } else {
                legal.append(String.format("_x%04X_", c));
            }
        });
        // The text format keeps it a string when someone edits the cell, too.
        Xml.escape(out.append(" s=\"3\" t=\"inlineStr\"><is><t xml:space=\"preserve\">"), legal.toString())
                .append("</t></is>");
    }

    private static void part(ZipOutputStream zip, String name, String content) throws IOException {
        zip.putNextEntry(entry(name));
        zip.write((DECLARATION + content).getBytes(UTF_8));
    }

    /** With a fixed time, so that the same rows give the same bytes. */
    private static ZipEntry entry(String name) {
        var entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        return entry;
    }

    private static String type(String part, String type) {
        return "<Override PartName=\"/xl/" + part + ".xml\" ContentType=\"application/vnd.openxmlformats-officedocument"
                + ".spreadsheetml." + type + "+xml\"/>";
    }

    private static String links(String links) {
        return "<Relationships xmlns=\"" + SCHEMAS + "package/2006/relationships\">" + links + "</Relationships>";
    }

    private static String link(String type, String target) {
        return "<Relationship Id=\"" + type + "\" Type=\"" + LINK_TYPES + "/" + type + "\" Target=\"" + target + "\"/>";
    }
}
