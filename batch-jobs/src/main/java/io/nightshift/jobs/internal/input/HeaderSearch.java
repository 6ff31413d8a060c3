package io.nightshift.jobs.internal.input;

import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header among a file's first rows, where their shapes alone do not show it.
 *
 * @param at the index of the header, or -1 if all rows are empty
 * @param rival the index of a row below it that may just as well be the header, or -1
 */
public record HeaderSearch(int at, int rival) {
    private static final Set<String> USUAL_NAMES = Set.of(
            "id",
            "no",
            "nr",
            "code",
            "name",
            "firstname",
            "lastname",
            "date",
            "datum",
            "amount",
            "betrag",
            "price",
            "quantity",
            "email",
            "phone",
            "address",
            "city",
            "zip",
            "country",
            "description",
            "status",
            "type",
            "번호",
            "이름",
            "날짜",
            "금액");
    private static final Set<String> NO_VALUE = Set.of("na", "nan", "null", "nil", "none", "unknown", "missing", "tbd");

    /** Searches the rows. {@code expected} has the names that their target takes, if they are known. */
    public static HeaderSearch in(List<@Nullable Object[]> rows, List<String> expected) {
        int byShape = Grid.findHeader(rows);
        if (byShape < 0) {
            return new HeaderSearch(-1, -1);
        } else if (expected.isEmpty()) {
            return new HeaderSearch(byShape, rival(rows, byShape));
        }
        Set<String> names = expected.stream().map(Header::loose).collect(Collectors.toSet());
        if (matches(rows.get(byShape), names)) {
            return new HeaderSearch(byShape, -1);
        }
        int best = IntStream.range(0, rows.size())
                .filter(i -> matches(rows.get(i), names))
                .findFirst()
                .orElse(byShape);
        List<Integer> figures = figureColumns(rows, best);
        boolean dataAbove = !figures.isEmpty()
                && rows.subList(Math.min(byShape, best), best).stream()
                        .anyMatch(row -> figures.stream().allMatch(column -> isFigure(cell(row, column))));
        return new HeaderSearch(dataAbove ? byShape : best, -1);
    }

    private static boolean matches(@Nullable Object[] row, Set<String> names) {
        return 2 * count(row, names) > Math.min(Grid.filled(row), names.size());
    }

    /** A title may fill as many cells as the header. Then a row of names follows it, where data should. */
    private static int rival(List<@Nullable Object[]> rows, int first) {
        @Nullable Object[] head = rows.get(first);
        for (int i = first + 1; i < rows.size() && i <= first + 4; i++) {
            @Nullable Object[] row = rows.get(i);
            if (Grid.filled(row) >= Math.max(2, Grid.filled(head)) && isAllNames(row)) {
                int figures = (int) figureColumns(rows, i).stream()
                        .filter(column -> isName(cell(row, column)))
                        .count();
                long usual = count(head, USUAL_NAMES) > 0 ? -1 : count(row, USUAL_NAMES);
                // One word above a column of figures is often just a value, so it takes a second sign.
                int signs = figures + (int) usual + (isTitleLike(head, row) ? 1 : 0);
                if (signs >= 2 && (figures > 0 || usual > 1)) {
                    return i;
                }
            }
        }
        return -1;
    }

    private static boolean isTitleLike(@Nullable Object[] head, @Nullable Object[] below) {
        return Grid.filled(head) < Grid.filled(below)
                || Arrays.stream(head)
                        .anyMatch(cell ->
                                cell != null && Values.text(cell).matches("(?s).*(\\b(19|20)\\d\\d\\b.*|:\\s*)"));
    }

    private static boolean isAllNames(@Nullable Object[] row) {
        return count(row, NO_VALUE) == 0
                && Arrays.stream(row).filter(Grid::isWord).distinct().count() == Grid.filled(row);
    }

    /** The columns that hold numbers or dates, and nothing else, below a row. */
    private static List<Integer> figureColumns(List<@Nullable Object[]> rows, int above) {
        List<@Nullable Object[]> below = rows.subList(above + 1, rows.size()).stream()
                .filter(row -> Grid.filled(row) > 1)
                .toList();
        return IntStream.range(0, rows.get(above).length)
                .filter(column -> below.stream().anyMatch(row -> isFigure(cell(row, column)))
                        && below.stream().noneMatch(row -> Grid.isWord(cell(row, column))))
                .boxed()
                .toList();
    }

    private static long count(@Nullable Object[] row, Set<String> names) {
        return Arrays.stream(row)
                .filter(cell -> cell != null && names.contains(Header.loose(Values.text(cell))))
                .count();
    }

    private static boolean isName(@Nullable Object cell) {
        return cell instanceof String text && Grid.isWord(text) && text.chars().noneMatch(Character::isDigit);
    }

    private static boolean isFigure(@Nullable Object cell) {
        return !Values.isBlank(cell) && !Grid.isWord(cell);
    }

    private static @Nullable Object cell(@Nullable Object[] row, int column) {
        return column < row.length ? row[column] : null;
    }
}
