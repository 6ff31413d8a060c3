package io.nightshift.jobs.internal.csv;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.input.Grid;
import io.nightshift.jobs.internal.input.GridOptions;
import io.nightshift.jobs.internal.input.HeaderSearch;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.TextLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is laid out.
 *
 * @param padded whether a space follows each separator
 * @param firstLine the line of the header, or where the rows begin if there is none
 * @param width the most fields that a row may have
 * @param titleRows how many rows with text stand above the header
 * @param rivalLine another line that may be the header, or 0
 */
record CsvLayout(char separator, boolean padded, long firstLine, int width, int titleRows, long rivalLine) {
    private static final String SEPARATORS = ",;\t|";
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=([^\"])\"?");
    private static final int SAMPLE_CHARACTERS = 1 << 20;

    /** What one separator makes of the first rows. {@code usualWidth} is 0 unless all below the header have the same. */
    private record Trial(CsvLayout layout, int columns, double agreement, boolean strayQuotes, int usualWidth) {}

    static CsvLayout parse(String saved) {
        String[] parts = saved.split(" ", -1);
        return new CsvLayout(
                (char) Integer.parseInt(parts[0]),
                Boolean.parseBoolean(parts[1]),
                Long.parseLong(parts[2]),
                Integer.parseInt(parts[3]),
                0,
                0);
    }

    String save() {
        return (int) separator + " " + padded + " " + firstLine + " " + width;
    }

    /** Takes the separator under which the file's first rows agree best with its header. */
    static CsvLayout detect(Input input, @Nullable Character given, GridOptions options) throws IOException {
        String first;
        String possible;
        try (var lines = new TextLines(input)) {
            // The first stands for all that do not occur, since each of those gives one column.
            possible = SEPARATORS.charAt(0) + lines.mayHold(SEPARATORS.substring(1));
            first = requireNonNullElse(lines.nextUnchecked(), "");
        }
        Matcher hint = EXCEL_HINT.matcher(first);
        boolean hinted = hint.matches();
        String candidates = given != null ? given.toString() : hinted ? hint.group(1) : possible;
        long skipped = options.headerLine() > 0 ? options.headerLine() - 1 : hinted ? 1 : 0;
        var trials = new ArrayList<Trial>();
        for (int i = 0; i < candidates.length(); i++) {
            trials.add(attempt(input, candidates.charAt(i), false, skipped, options));
        }
        Comparator<Trial> merit = Comparator.<Trial, Boolean>comparing(trial -> trial.columns() > 1)
                .thenComparingDouble(trial -> trial.columns() > 1 ? trial.agreement() : 0)
                .thenComparing(trial -> trial.columns() > 1 && !trial.strayQuotes())
                .thenComparingInt(trial -> Math.max(1, trial.columns()));
        trials.sort(merit.reversed());
        Trial best = trials.get(0);
        if (trials.size() > 1 && best.columns() > 1 && merit.compare(best, trials.get(1)) == 0) {
            throw input.fault(
                    "line " + best.layout().firstLine(),
                    "its fields may be separated by " + describe(best.layout().separator()) + " or by "
                            + describe(trials.get(1).layout().separator()) + ". Give separator= to say which.");
        }
        // Said before a table is made from the wrong names, or every row is rejected.
        if (best.usualWidth() > best.layout().width()) {
            throw input.fault(
                    "line " + best.layout().firstLine(),
                    "the header has " + best.columns() + " fields and the rows below it have " + best.usualWidth()
                            + ". If it is not the header, give header-line=N; if "
                            + describe(best.layout().separator())
                            + " is not what separates the fields, give separator=.");
        }
        return best.layout();
    }

    static String describe(char separator) {
        return separator == '\t' ? "tabs" : "'" + separator + "'";
    }

    private static Trial attempt(Input input, char separator, boolean padded, long skipped, GridOptions options)
            throws IOException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        var lineNumbers = new ArrayList<Long>();
        try (var lines = new TextLines(input)) {
            lines.skipTo(skipped);
            sample(new CsvTokens(input, lines, separator, padded).unchecked(), rows, lineNumbers);
        }
        boolean search = options.header() && options.headerLine() == 0;
        HeaderSearch found = search ? HeaderSearch.in(rows, options.expected()) : new HeaderSearch(-1, -1);
        int at = search
                ? found.at()
                : IntStream.range(0, rows.size())
                        .filter(i -> options.header() || Grid.filled(rows.get(i)) > 0)
                        .findFirst()
                        .orElse(-1);
        if (at < 0) {
            return new Trial(
                    new CsvLayout(separator, false, skipped + rows.size() * (search ? 1L : 0) + 1, 0, 0, 0),
                    0,
                    0,
                    false,
                    0);
        }
        @Nullable Object[] head = rows.get(at);
        if (!padded && options.header() && isPadded(head, separator)) {
            return attempt(input, separator, true, skipped, options);
        }
        List<@Nullable Object[]> body = rows.subList(at + 1, rows.size()).stream()
                .filter(row -> Grid.filled(row) > 0)
                .toList();
        // Some programs end every row but the header with a separator.
        boolean trailing = body.size() > 1
                && body.stream().allMatch(row -> row.length == head.length + 1 && Grid.extent(row) <= head.length);
        int width = head.length + (trailing ? 1 : 0);
        long agreeing = body.stream()
                .filter(row -> row.length <= width && row.length >= Grid.extent(head))
                .count();
        int titles = (int)
                rows.subList(0, at).stream().filter(row -> Grid.filled(row) > 0).count();
        return new Trial(
                new CsvLayout(
                        separator,
                        padded,
                        options.header() ? lineNumbers.get(at) : skipped + 1,
                        width,
                        titles,
                        found.rival() < 0 ? 0 : lineNumbers.get(found.rival())),
                head.length,
                (agreeing + 1.0) / (body.size() + 1),
                Arrays.stream(head).anyMatch(name -> name instanceof String text && text.endsWith("\"")),
                body.size() > 1 && body.stream().allMatch(row -> row.length == body.get(0).length)
                        ? body.get(0).length
                        : 0);
    }

    private static void sample(CsvTokens tokens, List<@Nullable Object[]> rows, List<Long> lineNumbers)
            throws IOException {
        try {
            for (int size = 0;
                    rows.size() < Grid.SAMPLE && size < SAMPLE_CHARACTERS;
                    size += tokens.content().length()) {
                @Nullable Object[] row = tokens.next();
                if (row == null) {
                    return;
                }
                rows.add(row);
                lineNumbers.add(tokens.firstLine());
            }
        } catch (NightshiftException e) {
            // This may be the wrong separator. If not, the reader reports the fault when it gets there.
        }
    }

    private static boolean isPadded(@Nullable Object[] head, char separator) {
        int extent = Grid.extent(head);
        return separator != '\t'
                && extent > 1
                && Arrays.stream(head, 1, extent).allMatch(name -> name instanceof String text && text.startsWith(" "));
    }
}
