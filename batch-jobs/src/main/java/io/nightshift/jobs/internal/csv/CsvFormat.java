package io.nightshift.jobs.internal.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.nightshift.jobs.internal.mapping.CsvLine;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.jobs.internal.output.Format;
import io.nightshift.jobs.internal.output.Frame;
import io.nightshift.spi.StepServices;
import java.io.Writer;
import java.time.temporal.Temporal;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes CSV. */
public final class CsvFormat implements Format {
    private static final String FORMULA_STARTS = "=+-@\uff1d\uff0b\uff0d\uff20";
    private static final Pattern NUMBER_OR_PHONE =
            Pattern.compile("[-+][\\d ().,/-]*+(?:(?<=\\d)[eE][-+]?\\d+| ?(?:x|ext\\.?) ?\\d+)?");

    private final char separator;
    private final boolean header;
    private final boolean guard;
    private final Frame frame;
    private final Sink sink = new Sink();
    private final CsvWriter writer;
    private long guarded;
    private long emptyRows;

    public CsvFormat(char separator, boolean header, boolean guard, Frame frame) {
        this.separator = separator;
        this.header = header;
        this.guard = guard;
        this.frame = frame;
        writer = CsvWriter.builder()
                .fieldSeparator(separator)
                .commentCharacter('\ufeff')
                .quoteStrategy(QuoteStrategies.EMPTY)
                .lineDelimiter(LineDelimiter.of(frame.lineEnd()))
                .bufferSize(0)
                .build(sink);
    }

    /** Gives cells as one exact record, without a line end. Not thread-safe. */
    public static Function<@Nullable Object[], String> lines() {
        var format = new CsvFormat(',', false, false, new Frame(null, null, "\n"));
        return cells -> {
            var line = new StringBuilder();
            format.record(line, cells.length, i -> cells[i]);
            return line.substring(0, line.length() - 1);
        };
    }

    @Override
    public void begin(StringBuilder out, Header columns) {
        frame.begin(out);
        if (header && columns.size() > 0) {
            record(out, columns.size(), columns.names()::get);
        }
    }

    @Override
    public void row(StringBuilder out, Header columns, Row values, long index) {
        int before = out.length();
        record(out, values.size(), values::value);
        emptyRows +=
                out.length() - before == values.size() - 1 + frame.lineEnd().length() ? 1 : 0;
    }

    @Override
    public boolean spells(CsvLine line) {
        return line.separator() == separator && frame.lineEnd().equals("\n");
    }

    @Override
    public void end(StringBuilder out, long rows) {
        frame.end(out, rows);
    }

    @Override
    public void report(StepServices step) {
        if (guarded > 0) {
            step.note("cells guarded", guarded);
        }
        if (emptyRows > 0) {
            step.note(NULL_ROWS, emptyRows);
        }
        guarded = 0;
        emptyRows = 0;
    }

    private void record(StringBuilder out, int size, IntFunction<@Nullable Object> values) {
        @Nullable String[] fields = new String[size];
        for (int i = 0; i < size; i++) {
            Object value = values.apply(i);
            String text = value == null ? null : Values.text(value);
            if (guard && text != null && isFormula(text) && !(value instanceof Number || value instanceof Temporal)) {
                guarded++;
                text = "'" + text;
            }
            fields[i] = text;
        }
        sink.out = out;
        writer.writeRecord(fields);
    }

    /** False if the UTF-8 text at this index can need no guard, nor quotes for the way that it begins. */
    public static boolean mayChange(byte[] text, int at) {
        int first = text[at] & 0xff;
        // From 0xe1 on: the lead bytes of Unicode's spaces, the wide formula signs and the byte order mark.
        return switch (first) {
            case '=', '+', '-', '@', '\\', 0xe1, 0xe2, 0xef -> true;
            case 0xe3 -> text[at + 1] == (byte) 0x80;
            default -> first <= ' ';
        };
    }

    private static boolean isFormula(String text) {
        char first = text.isEmpty() ? 'a' : text.charAt(0);
        if (first > '@' ? first < '\uff00' : first >= '0' && first <= '9') {
            return false;
        }
        // Spreadsheets pass over white space before a formula.
        String rest = text.stripLeading();
        return !rest.isEmpty()
                && FORMULA_STARTS.indexOf(rest.charAt(0)) >= 0
                && !NUMBER_OR_PHONE.matcher(rest).matches();
    }

    private static final class Sink extends Writer {
        private StringBuilder out = new StringBuilder();

        @Override
        public void write(int character) {
            out.append((char) character);
        }

        @Override
        public void write(String text, int offset, int length) {
            if (length == text.length()) {
                out.append(text);
            } else {
                out.append(text, offset, offset + length);
            }
        }

        @Override
        public void write(char[] characters, int offset, int length) {
            out.append(characters, offset, length);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
