package io.nightshift.jobs.internal.xlsx;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Digest;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.csv.CsvFormat;
import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.Grid;
import io.nightshift.jobs.internal.input.GridOptions;
import io.nightshift.jobs.internal.input.HeaderSearch;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.Mark;
import io.nightshift.jobs.internal.input.Records;
import io.nightshift.jobs.internal.mapping.Dates;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.xml.Xml;
import io.nightshift.spi.InputFingerprint;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet. A row's content is a line of CSV, so that rejects can be imported again. */
public final class XlsxRecords implements Records {
    private static final MathContext SHEET_DIGITS = new MathContext(15);

    @SuppressWarnings("ArrayRecordComponent")
    private record Cells(
            long number,
            @Nullable Object[] values,
            @Nullable String problem) {}

    private final Input input;
    private final GridOptions options;
    private final Workbook workbook;
    private final Part sheet;
    private final Function<@Nullable Object[], String> csv = CsvFormat.lines();
    private final Deque<Cells> sampled = new ArrayDeque<>();
    private final Grid grid;
    private final Entry.Place place;
    private long lastRow;
    private long headerRow;
    private long rivalRow;
    private int titleRows;
    private Mark mark = Mark.START;

    private XlsxRecords(
            Input input, Workbook workbook, @Nullable String sheetName, GridOptions options, long knownHeader)
            throws IOException, XMLStreamException {
        this.input = input;
        this.workbook = workbook;
        this.options = options;
        sheet = workbook.sheet(sheetName);
        List<Cells> sample = sample(input, sheet, workbook, knownHeader);
        sampled.addAll(sample);
        lastRow = sample.isEmpty() ? 0 : sample.getLast().number();
        if (!options.header()) {
            int width = sample.stream()
                    .mapToInt(row -> Grid.extent(row.values()))
                    .max()
                    .orElse(0);
            grid = Grid.unnamed(input, options.columns(), width);
            place = new Entry.Place(input.name() + " row", null, input.notation(), true);
            return;
        }
        headerRow = knownHeader > 0 ? knownHeader : findHeader(sample);
        @Nullable Object[] names = new Object[0];
        while (!sampled.isEmpty() && sampled.peekFirst().number() <= headerRow) {
            Cells row = sampled.removeFirst();
            names = row.number() == headerRow ? row.values() : names;
            titleRows += row.number() < headerRow && Grid.filled(row.values()) > 0 ? 1 : 0;
        }
        grid = Grid.named(input, "row " + headerRow, names, options);
        place = new Entry.Place(
                input.name() + " row", csv.apply(Arrays.copyOf(names, grid.leastCells())), input.notation(), true);
    }

    public static Records open(Input input, @Nullable String sheet, GridOptions options, @Nullable String saved)
            throws IOException {
        long knownHeader = options.headerLine() > 0 || saved == null
                ? options.headerLine()
                : Long.parseLong(saved.substring(0, saved.indexOf(' ')));
        var workbook = new Workbook(input);
        try {
            workbook.load();
            return new XlsxRecords(input, workbook, sheet, options, knownHeader);
        } catch (XMLStreamException e) {
            workbook.close();
            throw damaged(e);
        } catch (IOException | RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    @Override
    public @Nullable Entry next() throws IOException {
        Cells row = sampled.isEmpty() ? read(input, sheet, workbook, lastRow) : sampled.removeFirst();
        if (row == null) {
            return null;
        }
        lastRow = Math.max(lastRow, row.number());
        @Nullable Object[] cells = Arrays.copyOf(row.values(), Math.max(grid.leastCells(), Grid.extent(row.values())));
        String content = csv.apply(cells);
        mark = mark.after(content, sheet.progress());
        var entry = new Entry(place, row.number(), content, mark);
        if (row.problem() != null) {
            return entry.bad(row.problem());
        }
        boolean empty = Arrays.stream(cells).allMatch(Objects::isNull);
        return empty && !options.keepsEmpty() ? entry.passedOver(EMPTY_ROWS) : grid.fill(entry, cells);
    }

    @Override
    public Optional<Header> header() {
        return Optional.of(grid.header());
    }

    @Override
    public String layout() {
        return headerRow + " " + Long.toHexString(Digest.of(String.valueOf(place.header())));
    }

    @Override
    public Optional<NightshiftException> headerDoubt() {
        return input.rivalry("row", headerRow, rivalRow);
    }

    @Override
    public int titleRows() {
        return titleRows;
    }

    @Override
    public InputFingerprint fingerprint() throws IOException {
        return InputFingerprint.of(input.file());
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }

    private static List<Cells> sample(Input input, Part sheet, Workbook workbook, long knownHeader) throws IOException {
        var sample = new ArrayList<Cells>();
        for (long last = 0; knownHeader > 0 ? last < knownHeader : sample.size() < Grid.SAMPLE; ) {
            Cells row = read(input, sheet, workbook, last);
            if (row == null) {
                break;
            }
            sample.add(row);
            last = row.number();
        }
        return sample;
    }

    /** A sheet leaves out its empty rows, but one above a header sets it apart from the titles. */
    private long findHeader(List<Cells> sample) {
        var rows = new ArrayList<Cells>();
        for (Cells row : sample) {
            if (!rows.isEmpty() && row.number() > rows.getLast().number() + 1) {
                rows.add(new Cells(row.number() - 1, new Object[0], null));
            }
            rows.add(row);
        }
        int width = rows.stream().mapToInt(row -> row.values().length).max().orElse(0);
        var found = HeaderSearch.in(
                rows.stream()
                        .<@Nullable Object[]>map(row -> Arrays.copyOf(row.values(), width))
                        .toList(),
                options.expected());
        rivalRow = found.rival() < 0 ? 0 : rows.get(found.rival()).number();
        return found.at() < 0 ? 1 : rows.get(found.at()).number();
    }

    private static @Nullable Cells read(Input input, Part sheet, Workbook workbook, long previous) throws IOException {
        try {
            sheet.at("row", previous + 1);
            if (!sheet.find("row")) {
                return null;
            }
            long number = sheet.attribute("r").isEmpty() ? previous + 1 : Long.parseLong(sheet.attribute("r"));
            List<@Nullable Object> values = new ArrayList<>();
            String problem = null;
            for (int column = -1; sheet.nextWithin("row"); ) {
                if (sheet.name().equals("c")) {
                    String address = sheet.attribute("r");
                    column = address.isEmpty() ? column + 1 : column(address);
                    if (column >= Limits.COLUMNS || column < values.size()) {
                        throw input.tooWide("row " + number);
                    }
                    Object value = cell(sheet, workbook);
                    if (value instanceof Broken broken) {
                        problem = "cell " + XlsxFormat.column(column) + number + " holds " + broken.what();
                    }
                    if (value != null) {
                        values.addAll(Collections.nCopies(column - values.size(), null));
                        values.add(value instanceof Broken broken ? broken.shown() : value);
                    }
                }
            }
            return new Cells(number, values.toArray(), problem);
        } catch (XMLStreamException e) {
            throw damaged(e);
        } catch (NumberFormatException | DateTimeException e) {
            throw new IOException("the sheet is damaged after row " + previous, e);
        }
    }

    private record Broken(String what, String shown) {}

    private static @Nullable Object cell(Part sheet, Workbook workbook) throws XMLStreamException, IOException {
        String type = sheet.attribute("t");
        int style = sheet.attribute("s").isEmpty() ? 0 : Integer.parseInt(sheet.attribute("s"));
        String text = null;
        String formula = null;
        while (sheet.nextWithin("c")) {
            switch (sheet.name()) {
                case "v" -> text = sheet.text();
                case "is" -> text = sheet.richText();
                case "f" -> formula = sheet.text();
                default -> {}
            }
        }
        if (text == null || (text.isEmpty() && !type.equals("inlineStr") && !type.equals("str"))) {
            return formula == null
                    ? null
                    : new Broken(
                            "a formula without a result (open and save the workbook in a spreadsheet)", "=" + formula);
        }
        return switch (type) {
            case "s" -> workbook.string(Integer.parseInt(text.strip()));
            case "str", "inlineStr" -> formula != null && text.isEmpty() ? null : text;
            case "b" -> text.equals("1") || text.equals("true");
            case "e" -> new Broken("the error " + text, text);
            case "d" -> requireNonNullElse((Object) Dates.iso(text), text);
            default -> workbook.number(number(text.strip(), formula != null), style);
        };
    }

    /** A sheet holds 15 digits. More are the noise of binary fractions, unless they are what tells the value apart. */
    private static BigDecimal number(String text, boolean computed) {
        var stored = new BigDecimal(text);
        if (stored.precision() <= SHEET_DIGITS.getPrecision() || stored.scale() == 0) {
            return stored;
        }
        BigDecimal shown = stored.round(SHEET_DIGITS).stripTrailingZeros();
        return computed || shown.doubleValue() == stored.doubleValue() ? shown : stored;
    }

    private static int column(String address) {
        int column = 0;
        for (int i = 0; i < address.length() && address.charAt(i) >= 'A' && column <= Limits.COLUMNS; i++) {
            column = column * 26 + address.charAt(i) - 'A' + 1;
        }
        return column - 1;
    }

    private static IOException damaged(XMLStreamException cause) {
        return new IOException("the workbook is damaged (" + Xml.problem(cause) + ")", cause);
    }
}
