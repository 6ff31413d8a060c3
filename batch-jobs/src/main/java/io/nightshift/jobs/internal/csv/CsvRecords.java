package io.nightshift.jobs.internal.csv;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Digest;
import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.Grid;
import io.nightshift.jobs.internal.input.GridOptions;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.LineRecords;
import io.nightshift.jobs.internal.input.Mark;
import io.nightshift.jobs.internal.input.TextLines;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Values;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file, or of a range of its lines. */
public final class CsvRecords extends LineRecords {
    private final GridOptions options;
    private final CsvLayout layout;
    private final CsvTokens tokens;
    private final Grid grid;
    private final Entry.Place place;
    private final boolean allQuoted;
    private long lastLine = Long.MAX_VALUE;
    private double progressFrom;
    private double progressScale = 1;
    private long emptyLine;

    private CsvRecords(Input input, CsvLayout layout, GridOptions options) throws IOException {
        super(input);
        this.options = options;
        this.layout = layout;
        tokens = new CsvTokens(input, lines, layout.separator(), layout.padded());
        try {
            lines.skipTo(layout.firstLine() - 1);
            String where = "line " + layout.firstLine();
            @Nullable Object[] names = options.header() ? tokens.next() : new Object[0];
            if (names == null) {
                throw input.fault(
                        "",
                        options.headerLine() > 0
                                ? "the file ends before header-line=" + options.headerLine() + "."
                                : "the file is empty: it has no header and no rows.");
            } else if (tokens.problem() != null) {
                throw input.fault(where, tokens.problem() + ".");
            }
            grid = options.header()
                    ? Grid.named(input, where, names, options)
                    : Grid.unnamed(input, options.columns(), layout.width());
            allQuoted = names.length > 1 && tokens.quotedFields() == names.length;
        } catch (IOException | RuntimeException e) {
            lines.close();
            throw e;
        }
        place = input.lines(options.header() ? tokens.content() : null);
        if (layout.separator() != ',') {
            input.notation().doubtPoints();
        }
    }

    /**
     * Opens the file at its first row.
     *
     * @param saved the {@link #layout} of an earlier run, which is kept unless the user now says otherwise
     */
    public static CsvRecords open(
            Input input, @Nullable Character separator, GridOptions options, @Nullable String saved)
            throws IOException {
        CsvLayout layout = saved == null ? null : CsvLayout.parse(saved);
        if (layout == null
                || (separator != null && separator != layout.separator())
                || (options.headerLine() > 0 && options.headerLine() != layout.firstLine())) {
            layout = CsvLayout.detect(input, separator, options);
        }
        return new CsvRecords(input, layout, options);
    }

    /** Keeps to the records after one line and up to another, which are part {@code index} of {@code parts}. */
    public CsvRecords within(long afterLine, long upToLine, int index, int parts) throws IOException {
        if (afterLine > 0) {
            lines.passTo(afterLine);
        }
        lastLine = upToLine;
        progressFrom = (double) index / parts;
        progressScale = parts;
        return this;
    }

    @Override
    public @Nullable Entry next() throws IOException {
        @Nullable Object[] cells = lines.number() < lastLine ? tokens.next() : null;
        if (cells == null) {
            return null;
        } else if (lines.number() > lastLine) {
            throw input.fault(
                    "line " + tokens.firstLine(),
                    "a quote opens here and is not closed within its partition. Close or remove it.");
        }
        double progress = (lines.bytes().progress() - progressFrom) * progressScale;
        var entry = new Entry(
                place, tokens.firstLine(), tokens.content(), new Mark(lines.position(), lines.digest(), progress));
        String problem = tokens.problem();
        if (problem != null) {
            return entry.bad(problem);
        } else if (isEmpty(cells) && !(options.keepsEmpty() && cells.length >= grid.leastCells())) {
            emptyLine = tokens.firstLine();
            return entry.passedOver(EMPTY_ROWS);
        } else if (emptyLine > 0 && layout.width() == 1 && options.keepEmpty() == null) {
            throw input.fault(
                    "line " + emptyLine,
                    "in a file of one column, an empty line may be a missing value or no row at all. Give"
                            + " empty-rows=keep or empty-rows=skip to say which.");
        } else if (cells.length < grid.leastCells() || cells.length > Math.max(layout.width(), grid.leastCells())) {
            return entry.bad("expected " + grid.leastCells() + " fields separated by "
                    + CsvLayout.describe(layout.separator()) + ", found " + cells.length + " in "
                    + Values.quoted(entry.content())
                    + (tokens.firstLine() <= layout.firstLine() + 2
                            ? " (if the header is misread, give header-line=N or separator=)"
                            : ""));
        }
        return grid.fill(entry, cells);
    }

    /** Passes over one record. Returns false at the end. */
    boolean skipRecord() throws IOException {
        return tokens.skip();
    }

    TextLines lines() {
        return lines;
    }

    @Override
    public Optional<Header> header() {
        return Optional.of(grid.header());
    }

    @Override
    public String layout() {
        return layout.save() + " "
                + Long.toHexString(Digest.of(String.join("\n", grid.header().names())));
    }

    @Override
    public Optional<NightshiftException> headerDoubt() {
        return input.rivalry("line", layout.firstLine(), layout.rivalLine());
    }

    @Override
    public int titleRows() {
        return progressFrom == 0 ? layout.titleRows() : 0;
    }

    /** A quoted empty field is a value, unless the file quotes everything. So are spaces, in a row of full width. */
    private boolean isEmpty(@Nullable Object[] cells) {
        if (tokens.quotedFields() > 0 && !allQuoted) {
            return false;
        }
        for (Object cell : cells) {
            if (cell != null && !((allQuoted || cells.length < grid.leastCells()) && Values.isBlank(cell))) {
                return false;
            }
        }
        return true;
    }
}
