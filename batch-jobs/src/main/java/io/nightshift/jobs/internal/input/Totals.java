package io.nightshift.jobs.internal.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.jobs.internal.mapping.Numbers;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that add up other rows.
 *
 * <p>A label is not enough, since Total is also a name. The row must hold sums of the rows above it, or be the last and
 * leave out a value that all others have.
 */
final class Totals {
    private static final List<String> LABELS = List.of(
            "total",
            "totals",
            "grand total",
            "subtotal",
            "sub-total",
            "sub total",
            "sum",
            "summe",
            "gesamt",
            "gesamtsumme",
            "gesamtergebnis",
            "zwischensumme",
            "insgesamt",
            "totale",
            "totaal",
            "totalt",
            "totaux",
            "sous-total",
            "somme",
            "suma",
            "soma",
            "summa",
            "итого",
            "всего",
            "합계",
            "총계",
            "소계",
            "총합계",
            "계",
            "合計",
            "合计",
            "総計",
            "总计",
            "小計");
    private static final String INITIALS =
            LABELS.stream().map(label -> label.substring(0, 1)).distinct().collect(Collectors.joining());

    private final BitSet found = new BitSet();
    private final List<Column> columns = new ArrayList<>();
    private long rows;
    private long rowsInGroup;
    private int ifLast = -1;

    /** The sums of a column with either decimal mark: of all rows, and of those since the last subtotal. */
    private static final class Column {
        final double[] all = new double[2];
        final double[] group = new double[2];
        boolean hasGaps;

        void add(double[] value) {
            for (int mark = 0; mark < 2; mark++) {
                all[mark] += value[mark];
                group[mark] += value[mark];
            }
        }

        boolean addsUpTo(double[] value) {
            return IntStream.range(0, 2)
                    .anyMatch(mark -> isNear(value[mark], all[mark]) || isNear(value[mark], group[mark]));
        }

        private static boolean isNear(double value, double sum) {
            return value != 0 && Math.abs(value - sum) <= 1e-9 * Math.abs(value);
        }
    }

    /** A test that is quick enough for every row, and that every row of totals passes. */
    static boolean isCandidate(Row row) {
        int word = firstWord(row);
        return word >= 0
                ? labelLength((String) requireNonNull(row.value(word))) > 0
                : row.size() > 1 && row.value(0) == null;
    }

    /** Takes the file's rows in order. */
    void add(int number, Row row) {
        while (columns.size() < row.size()) {
            columns.add(new Column());
        }
        if (isCandidate(row) && isTotal(number, row)) {
            found.set(number);
            columns.forEach(column -> Arrays.fill(column.group, 0));
            rowsInGroup = 0;
            return;
        }
        int filled = 0;
        for (int i = 0; i < row.size(); i++) {
            double[] value = readings(row.value(i));
            if (value != null) {
                columns.get(i).add(value);
            }
            boolean blank = Values.isBlank(row.value(i));
            columns.get(i).hasGaps |= blank;
            filled += blank ? 0 : 1;
        }
        rows++;
        rowsInGroup++;
        // A footnote may follow the last row.
        if (filled > 1 && ifLast != number) {
            ifLast = -1;
        }
    }

    /** Once all rows have been added. */
    boolean contains(int number) {
        return found.get(number) || number == ifLast;
    }

    private boolean isTotal(int number, Row row) {
        int word = firstWord(row);
        int figures = 0;
        int sums = 0;
        int words = 0;
        boolean leads = true;
        boolean gap = false;
        boolean surelySum = false;
        boolean digits = false;
        for (int i = 0; i < row.size(); i++) {
            Object cell = row.value(i);
            double[] value = readings(cell);
            if (cell == null || Values.isBlank(cell)) {
                gap |= !columns.get(i).hasGaps;
                continue;
            } else if (value != null) {
                boolean sum = columns.get(i).addsUpTo(value);
                figures++;
                sums += sum ? 1 : 0;
                // Ids add up too: 1, 2, 3.
                surelySum |= sum && value[0] != rows + 1;
            }
            leads &= i >= word;
            words += Grid.isWord(cell) ? 1 : 0;
            digits |= Values.text(cell).chars().anyMatch(Character::isDigit);
        }
        boolean several = (rowsInGroup > 0 ? rowsInGroup : rows) > 1;
        boolean allSums = several && figures > 0 && sums == figures && (surelySum || !gap);
        boolean bare = word >= 0 && isBareLabel((String) requireNonNull(row.value(word)));
        if (word >= 0 && (gap ? surelySum : bare && allSums)) {
            return true;
        } else if (word < 0
                ? gap && allSums
                : allSums || (bare && leads && (gap ? digits && words == 1 : several && surelySum))) {
            ifLast = number;
        }
        return false;
    }

    /** The number with a decimal point and with a decimal comma, or null. */
    private static double @Nullable [] readings(@Nullable Object cell) {
        if (cell instanceof Number number) {
            return new double[] {number.doubleValue(), number.doubleValue()};
        } else if (cell instanceof String text) {
            BigDecimal point = Numbers.read(Values.trim(text), '.');
            BigDecimal comma = Numbers.read(Values.trim(text), ',');
            if (point != null || comma != null) {
                return new double[] {
                    requireNonNullElse(point, comma).doubleValue(),
                    requireNonNullElse(comma, point).doubleValue()
                };
            }
        }
        return null;
    }

    private static int firstWord(Row row) {
        for (int i = 0; i < row.size(); i++) {
            if (row.value(i) instanceof String text && !text.isEmpty() && Character.isLetter(text.charAt(0))) {
                return i;
            }
        }
        return -1;
    }

    private static boolean isBareLabel(String text) {
        return text.substring(labelLength(text)).chars().noneMatch(Character::isLetterOrDigit);
    }

    /** The length of the label that the text begins with, or 0. */
    private static int labelLength(String text) {
        if (INITIALS.indexOf(Character.toLowerCase(text.charAt(0))) >= 0) {
            for (String label : LABELS) {
                int length = label.length();
                if (text.regionMatches(true, 0, label, 0, length)
                        && (text.length() == length || !Character.isLetterOrDigit(text.charAt(length)))) {
                    return length;
                }
            }
        }
        return 0;
    }
}
