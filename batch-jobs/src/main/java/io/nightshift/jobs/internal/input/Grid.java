package io.nightshift.jobs.internal.input;

import static java.util.Objects.requireNonNull;

import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Values;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a CSV file or a sheet into rows, under the names in its header. */
public final class Grid {
    /** How many rows are looked at to find the header. */
    public static final int SAMPLE = 50;

    private final Header header;
    private final int[] cellOfColumn;
    private final boolean[] named;
    private final int leastCells;
    private final @Nullable Object[] headerCells;
    private final boolean skipsUnnamed;
    // The one cell that tells nearly every row from a repeated header, or -1 if a repeat could not be told from data.
    private final int lastName;

    private Grid(Header header, int[] cellOfColumn, @Nullable Object[] headerCells, boolean skipsUnnamed) {
        this.headerCells = headerCells.clone();
        this.skipsUnnamed = skipsUnnamed;
        lastName = filled(headerCells) > 1 && Arrays.stream(headerCells).anyMatch(Grid::isWord)
                ? extent(headerCells) - 1
                : -1;
        this.header = header;
        this.cellOfColumn = cellOfColumn;
        leastCells = cellOfColumn.length == 0 ? 0 : cellOfColumn[cellOfColumn.length - 1] + 1;
        named = new boolean[leastCells];
        Arrays.stream(cellOfColumn).forEach(cell -> named[cell] = true);
    }

    /** From a header row. A cell without a name makes no column, unless the options keep it. */
    public static Grid named(Input input, String where, @Nullable Object[] cells, GridOptions options) {
        boolean keepsUnnamed = options.unnamed().equals("keep");
        int[] filled = IntStream.range(0, cells.length)
                .filter(cell -> keepsUnnamed || !Values.isBlank(cells[cell]))
                .toArray();
        List<String> names = Arrays.stream(filled)
                .mapToObj(cell -> Values.isBlank(cells[cell])
                        ? "column" + (cell + 1)
                        : Values.trim(Values.text(requireNonNull(cells[cell]))))
                .toList();
        if (filled(cells) == 0) {
            throw input.fault(where, "the header has no column names. Give header-line=N to say where they are.");
        } else if (String.join("", names).indexOf('\0') >= 0) {
            throw input.fault(
                    where, "the header has NUL characters. If the file is text, give its encoding=, such as UTF-16LE.");
        }
        return new Grid(
                input.header(where, names, Header.Style.NAMED),
                filled,
                cells,
                options.unnamed().equals("skip"));
    }

    /** For a file without a header: with the names given, or else with so many columns in their targets' order. */
    public static Grid unnamed(Input input, List<String> names, int width) {
        Header header = names.isEmpty()
                ? input.header(
                        "",
                        IntStream.rangeClosed(1, width)
                                .mapToObj(i -> "column" + i)
                                .toList(),
                        Header.Style.POSITIONAL)
                : input.header("", names, Header.Style.NAMED);
        return new Grid(header, IntStream.range(0, header.size()).toArray(), new Object[0], false);
    }

    /**
     * The index of the header among a file's first rows, or -1 if all are empty.
     *
     * <p>It is the first row with text, unless that and the next few can only be titles: they fill far fewer cells
     * than a row of names below them, and the rows after that fit the names and not the titles. Labelled details
     * ({@code Account:} and a value) that an empty row sets apart are titles at any width.
     */
    static int findHeader(List<@Nullable Object[]> rows) {
        int first = -1;
        int titleCells = 0;
        int titleExtent = 0;
        for (int i = 0; i < rows.size(); i++) {
            int filled = filled(rows.get(i));
            if (first >= 0
                    && extent(rows.get(i - 1)) == 0
                    && areDetails(rows.subList(first, i))
                    && isNames(rows.get(i))) {
                return i;
            }
            if (first >= 0 && filled > titleCells) {
                boolean setApart = filled(rows.get(i - 1)) == 0;
                if ((setApart
                                || (filled >= 2 * titleCells
                                        && isTitleAndHeader(rows.get(first), rows.subList(i, rows.size()))))
                        && fits(rows.subList(i + 1, rows.size()), titleExtent, extent(rows.get(i)), setApart)) {
                    return i;
                }
            }
            first = first < 0 && filled > 0 ? i : first;
            titleCells = Math.max(titleCells, filled);
            titleExtent = Math.max(titleExtent, extent(rows.get(i)));
        }
        return first;
    }

    public static int filled(@Nullable Object[] cells) {
        int filled = 0;
        for (Object cell : cells) {
            filled += Values.isBlank(cell) ? 0 : 1;
        }
        return filled;
    }

    /** Whether a row of three or more cells has the shape of a title or a footnote. */
    public static boolean fillsOnlyFirstCell(Row row) {
        for (int i = row.size() - 1; i > 0; i--) {
            if (!Values.isBlank(row.value(i))) {
                return false;
            }
        }
        return row.size() > 2 && isWord(row.value(0));
    }

    /** The number of cells up to the last that has text. */
    public static int extent(@Nullable Object[] cells) {
        int extent = cells.length;
        while (extent > 0 && Values.isBlank(cells[extent - 1])) {
            extent--;
        }
        return extent;
    }

    public Header header() {
        return header;
    }

    /** The number of cells up to the last that has a name. */
    public int leastCells() {
        return leastCells;
    }

    /** Gives the entry its row or its problem, or passes over a repeat of the header. */
    public Entry fill(Entry entry, @Nullable Object[] cells) {
        if (lastName >= 0
                && cells[lastName] instanceof String text
                && text.equals(headerCells[lastName])
                && isHeader(cells)) {
            return entry.passedOver(Records.REPEATED_HEADERS);
        } else if (cells.length == leastCells && leastCells == cellOfColumn.length) {
            return entry.holding(header, cells);
        }
        for (int cell = 0; !skipsUnnamed && cell < cells.length; cell++) {
            if ((cell >= leastCells || !named[cell]) && !Values.isBlank(cells[cell])) {
                return entry.bad("column " + (cell + 1) + " holds " + Values.quoted(cells[cell])
                        + " but has no name in the header (unnamed-columns=skip leaves it out"
                        + (cell < headerCells.length
                                ? ", and unnamed-columns=keep stores it as column" + (cell + 1)
                                : "")
                        + "; if the names are in another line, give header-line=N)");
            }
        }
        @Nullable Object[] values = new Object[cellOfColumn.length];
        for (int column = 0; column < values.length; column++) {
            values[column] = cellOfColumn[column] < cells.length ? cells[cellOfColumn[column]] : null;
        }
        return entry.holding(header, values);
    }

    private boolean isHeader(@Nullable Object[] cells) {
        return extent(cells) == lastName + 1
                && IntStream.range(0, lastName)
                        .allMatch(cell -> bare(cells[cell]).equals(bare(headerCells[cell])));
    }

    /** Files that were joined keep their byte order marks, and a quote after one is read as text. */
    private static String bare(@Nullable Object cell) {
        return cell == null ? "" : Values.text(cell).replace("\ufeff", "").replace("\"", "");
    }

    private static boolean isTitleAndHeader(@Nullable Object[] title, List<@Nullable Object[]> below) {
        return (isTitle(title, below) && isNames(below.get(0)))
                || (isPeriods(below.get(0)) && below.size() > 1 && !isPeriods(below.get(1)));
    }

    /** Names and several different years or months, such as {@code Region,2024,2025}. */
    private static boolean isPeriods(@Nullable Object[] cells) {
        List<String> figures = Arrays.stream(cells)
                .filter(cell -> !Values.isBlank(cell) && !isWord(cell))
                .map(cell -> bare(cell).strip())
                .toList();
        return figures.stream().distinct().count() > 1
                && figures.stream().allMatch(text -> text.matches("(19|20)\\d\\d([-/]\\d\\d){0,2}"));
    }

    /** One word is more likely the header of one column, unless names follow it with numbers or dates below them. */
    private static boolean isTitle(@Nullable Object[] cells, List<@Nullable Object[]> below) {
        return cells.length > 1
                || String.valueOf(cells[0]).strip().contains(" ")
                || (!hasFigures(below.get(0)) && below.size() > 1 && hasFigures(below.get(1)));
    }

    /** A header may have colons too, so one labelled row proves nothing. */
    private static boolean areDetails(List<@Nullable Object[]> above) {
        long labelled = above.stream().filter(Grid::isLabelled).count();
        long empty = above.stream().filter(cells -> filled(cells) == 0).count();
        return labelled > 1 && labelled + empty == above.size();
    }

    private static boolean isLabelled(@Nullable Object[] cells) {
        return cells.length > 0
                && cells[0] instanceof String label
                && label.strip().endsWith(":");
    }

    private static boolean hasFigures(@Nullable Object[] cells) {
        return Arrays.stream(cells).anyMatch(cell -> !Values.isBlank(cell) && !isWord(cell));
    }

    static boolean isWord(@Nullable Object cell) {
        return cell instanceof String text && text.codePoints().anyMatch(Character::isLetter);
    }

    private static boolean isNames(@Nullable Object[] cells) {
        long words = Arrays.stream(cells).filter(Grid::isWord).distinct().count();
        return 2 * words > filled(cells);
    }

    private static boolean fits(List<@Nullable Object[]> below, int titleExtent, int headerExtent, boolean setApart) {
        List<Integer> extents =
                below.stream().map(Grid::extent).filter(extent -> extent > 0).toList();
        long within = extents.stream().filter(extent -> extent <= headerExtent).count();
        long beyondTitle =
                extents.stream().filter(extent -> extent > titleExtent).count();
        boolean groupNames = headerExtent <= titleExtent + 1 && titleExtent > 2;
        return extents.isEmpty()
                ? setApart
                : 2 * within > extents.size() && (groupNames ? setApart : 2 * beyondTitle >= extents.size());
    }
}
