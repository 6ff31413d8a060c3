package io.nightshift.jobs.internal.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.TextLines;
import io.nightshift.jobs.internal.mapping.Values;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits lines into records and fields.
 *
 * <p>FastCSV is handed one line at a time, so after each record the lines stand exactly at its end, and a quote that
 * is still open at the end of the file shows. It sees only LF: its own handling of CR loses a last field that has one
 * inside its quotes. The true line ends are put back into the fields.
 */
final class CsvTokens {
    private static final int PARSER_SLACK = 32 * 1024;

    private final Input input;
    private final TextLines lines;
    private final char separator;
    private final boolean padded;
    private final Feed feed = new Feed();

    private Iterator<@Nullable Object[]> records;
    private boolean checked = true;
    private long firstLine;
    private String content = "";
    /** The lines of a record that has several, joined in pieces so that no buffer doubles. */
    private final List<String> pieces = new ArrayList<>();

    private final StringBuilder piece = new StringBuilder();
    private final BitSet carriageReturns = new BitSet();
    private final BitSet lineFeeds = new BitSet();
    private int breaks;
    private int size;
    private int quotedFields;
    private @Nullable String problem;

    /** @param padded whether a space follows each separator */
    CsvTokens(Input input, TextLines lines, char separator, boolean padded) {
        this.input = input;
        this.lines = lines;
        this.separator = separator;
        this.padded = padded;
        records = parser();
    }

    /** Lets undecodable bytes pass, for a look at the file's structure. */
    CsvTokens unchecked() {
        checked = false;
        return this;
    }

    /** The next record's fields, or null at the end. An empty field is null unless it is quoted. */
    @Nullable
    Object @Nullable [] next() throws IOException {
        firstLine = 0;
        quotedFields = 0;
        problem = null;
        breaks = 0;
        try {
            @Nullable Object[] fields = records.hasNext() ? records.next() : null;
            if (size > PARSER_SLACK) {
                // The parser would keep its grown buffer.
                records = parser();
            }
            if (breaks > 0) {
                pieces.add(piece.toString());
                content = String.join("", pieces);
                pieces.clear();
                piece.setLength(0);
            }
            return fields;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            return recover(e);
        }
    }

    /** Passes over one record without checking its bytes, and returns false at the end. */
    boolean skip() throws IOException {
        String line = lines.nextUnchecked();
        if (line != null && line.indexOf('"') >= 0) {
            feed.taken = line;
            unchecked().next();
        }
        return line != null;
    }

    long firstLine() {
        return firstLine;
    }

    /** The last record as the file has it. */
    String content() {
        return content;
    }

    int quotedFields() {
        return quotedFields;
    }

    /** Why the last record could not be split, if it could not. */
    @Nullable
    String problem() {
        return problem;
    }

    private @Nullable Object[] recover(CsvParseException failure) {
        if (failure.getCause() instanceof NightshiftException fault) {
            throw fault;
        } else if (failure.getCause() instanceof Error error) {
            throw error;
        } else if (breaks > 0) {
            // Where the records begin is no longer known, so none can be skipped.
            throw input.fault(
                    "line " + firstLine,
                    "a quote opens here and is not closed where its field ends (the next one is on line "
                            + lines.number() + "). Close or remove it; inside quotes, write a quote twice.");
        }
        problem = "text follows a closing quote (inside quotes, a quote is written twice) in " + Values.quoted(content);
        feed.discard();
        records = parser();
        return new Object[] {content};
    }

    private void continueWith(String ending, String line) {
        if (breaks == 0) {
            pieces.add(content);
            carriageReturns.clear();
        }
        carriageReturns.set(breaks, ending.startsWith("\r"));
        lineFeeds.set(breaks++, ending.endsWith("\n"));
        size += ending.length() + line.length();
        if (piece.append(ending).append(line).length() > PARSER_SLACK) {
            pieces.add(piece.toString());
            piece.setLength(0);
        }
    }

    private Iterator<@Nullable Object[]> parser() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .commentCharacter('\0')
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(padded)
                .maxBufferSize(input.maxRecordSize() + PARSER_SLACK)
                .build(new Fields(), feed)
                .iterator();
    }

    private final class Feed extends Reader {
        private String line = "";
        private int sent = 1;

        /** A line that has already been read, and begins the next record. */
        private @Nullable String taken;

        @Override
        public int read(char[] buffer, int offset, int room) throws IOException {
            if (sent > line.length() && !advance()) {
                return -1;
            }
            int count = Math.min(room, line.length() - sent);
            line.getChars(sent, sent + count, buffer, offset);
            if (count < room) {
                buffer[offset + count++] = '\n';
            }
            sent += count;
            return count;
        }

        void discard() {
            sent = line.length() + 1;
        }

        @Override
        public void close() {}

        private boolean advance() throws IOException {
            String ending = lines.ending();
            String next = taken != null ? taken : checked ? lines.next() : lines.nextUnchecked();
            taken = null;
            if (next == null) {
                if (firstLine > 0) {
                    throw input.fault(
                            "line " + firstLine,
                            "a quote opens here and is never closed. Close or remove it, or fetch the file again if it"
                                    + " was cut short.");
                }
                return false;
            } else if (firstLine == 0) {
                firstLine = lines.number();
                content = next;
                size = next.length();
            } else if (size + next.length() >= input.maxRecordSize()) {
                throw input.tooLong("line " + firstLine, "Most likely a quote opens here and is never closed.");
            } else {
                continueWith(ending, next);
            }
            line = next;
            sent = 0;
            return true;
        }
    }

    private final class Fields extends AbstractBaseCsvCallbackHandler<@Nullable Object[]> {
        private @Nullable Object[] fields = new Object[1];
        private int expected = 1;
        private int endingsUsed;

        @Override
        protected void handleBegin(long ignoredLineNumber) {
            fields = new Object[expected];
            endingsUsed = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (index == fields.length) {
                if (index >= Limits.COLUMNS) {
                    throw input.tooWide("line " + firstLine);
                }
                fields = Arrays.copyOf(fields, Math.min(2 * index, Limits.COLUMNS));
            }
            if (quoted) {
                quotedFields++;
                String text = new String(buffer, offset, length);
                fields[index] = breaks == 0 ? text : withTrueEndings(text);
            } else {
                int padding = padded && index > 0 && length > 0 && buffer[offset] == ' ' ? 1 : 0;
                fields[index] = length == padding ? null : new String(buffer, offset + padding, length - padding);
            }
        }

        @Override
        protected @Nullable Object[] buildRecord() {
            expected = getFieldCount();
            return expected == fields.length ? fields : Arrays.copyOf(fields, expected);
        }

        private String withTrueEndings(String text) {
            if (carriageReturns.isEmpty()) {
                endingsUsed = breaks;
                return text;
            }
            var restored = new StringBuilder(text.length() + breaks - endingsUsed);
            int from = 0;
            for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', from)) {
                restored.append(text, from, at)
                        .append(carriageReturns.get(endingsUsed) ? "\r" : "")
                        .append(lineFeeds.get(endingsUsed++) ? "\n" : "");
                from = at + 1;
            }
            return restored.append(text, from, text.length()).toString();
        }
    }
}
