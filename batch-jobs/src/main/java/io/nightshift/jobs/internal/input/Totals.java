package io.nightshift.jobs.internal.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.jobs.internal.mapping.Numbers;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that add up other rows.
 *
 * <p>A label is not enough, since Total is also a name. The row must hold sums of other rows, or be the last and
 * leave out a value that all others have.
 */
public final class Totals {
    /** What suggests that a row is a total. */
    public enum Sign {
        NONE,
        /** The last row has a bare label, which is too little to keep it from being data. */
        LABEL,
        /** The last row has a bare label, and leaves out a value that all others have. */
        GAP,
        /** A figure is the sum of other rows. */
        SUM
    }

    private final BitSet found = new BitSet();
    private final List<Column> columns = new ArrayList<>();
    private long rows;
    private long rowsInGroup;
    // A labelled row that repeats the figures of the only row above it: a subtotal if another total follows.
    private int ifMore = -1;
    private int ifLast = -1;
    private Sign signIfLast = Sign.NONE;
    // A first row with a bare label, which may add up the rows below it.
    private @Nullable Row opening;
    private int openingNumber = -1;

    Totals() {}

    /** The sum of some of a column's figures, with either decimal mark. */
    private static final class Sum {
        private static final double MOST_ROUNDING = 0.01;

        private final double[] sums = new double[2];
        private final int[] places = new int[2];
        private long count;

        void add(BigDecimal[] value) {
            count++;
            for (int mark = 0; mark < 2; mark++) {
                sums[mark] += value[mark].doubleValue();
                places[mark] = Math.max(places[mark], value[mark].scale());
            }
        }

        boolean is(BigDecimal[] value) {
            return is(value[0], 0) || is(value[1], 1);
        }

        /** Each figure may be off by half of its last place. Among small figures that would let anything pass. */
        private boolean is(BigDecimal value, int mark) {
            double size = Math.abs(value.doubleValue());
            double rounding = count < 2 ? 0 : (count * Math.pow(10, -places[mark]) + Math.pow(10, -value.scale())) / 2;
            return Math.abs(value.doubleValue() - sums[mark]) <= Math.min(rounding, MOST_ROUNDING * size) + 1e-9 * size;
        }
    }

    /** A group ends at a subtotal, and a section at a subtotal of subtotals. */
    private static final class Column {
        final Sum all = new Sum();
        Sum section = new Sum();
        Sum group = new Sum();
        boolean hasGaps;

        void add(BigDecimal[] value) {
            all.add(value);
            section.add(value);
            group.add(value);
        }

        boolean addsUpTo(BigDecimal[] value) {
            return all.is(value) || section.is(value) || group.is(value);
        }
    }

    /** A test that is quick enough for every row, and that every row of totals passes. */
    static boolean isCandidate(Row row) {
        int word = firstWord(row);
        return word >= 0 ? label(row, word) >= 0 : row.size() > 1 && row.value(0) == null;
    }

    /** The first text if it has a label, or else the next cell if that is a label alone, as in {@code East,Subtotal}; or -1. */
    private static int label(Row row, int word) {
        if (TotalLabels.marks((String) requireNonNull(row.value(word)))) {
            return word;
        }
        int next = word + 1;
        return next < row.size()
                        && row.value(next) instanceof String text
                        && !text.isEmpty()
                        && TotalLabels.isBare(text)
                ? next
                : -1;
    }

    /** Takes the file's rows in order. */
    void add(int number, Row row) {
        while (columns.size() < row.size()) {
            columns.add(new Column());
        }
        if (isCandidate(row) && endsGroup(number, row)) {
            for (Column column : columns) {
                column.group = new Sum();
                column.section = rowsInGroup == 0 ? new Sum() : column.section;
            }
            rowsInGroup = 0;
            return;
        }
        if (rows == 0 && row.value(0) instanceof String text && !text.isEmpty() && TotalLabels.isBare(text)) {
            opening = row;
            openingNumber = number;
        }
        int filled = 0;
        for (int i = 0; i < row.size(); i++) {
            BigDecimal[] value = readings(row.value(i));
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
    Sign sign(int number) {
        if (found.get(number) || (number == openingNumber && addsUpTheRest(requireNonNull(opening)))) {
            return Sign.SUM;
        }
        return number == ifLast ? signIfLast : Sign.NONE;
    }

    /** The columns' sums include the row itself, so each must be twice its figure. */
    private boolean addsUpTheRest(Row row) {
        boolean telling = false;
        for (int i = 0; i < row.size(); i++) {
            BigDecimal[] value = readings(row.value(i));
            if (value != null) {
                if (!columns.get(i).all.is(new BigDecimal[] {value[0].add(value[0]), value[1].add(value[1])})) {
                    return false;
                }
                telling |= value[0].signum() != 0;
            }
        }
        return telling && rows > 2;
    }

    private boolean endsGroup(int number, Row row) {
        int first = firstWord(row);
        int word = first < 0 ? -1 : label(row, first);
        int figures = 0;
        int sums = 0;
        int words = 0;
        boolean leads = true;
        boolean gap = false;
        boolean surelySum = false;
        boolean digits = false;
        for (int i = 0; i < row.size(); i++) {
            Object cell = row.value(i);
            BigDecimal[] value = readings(cell);
            if (cell == null || Values.isBlank(cell)) {
                gap |= !columns.get(i).hasGaps;
                continue;
            } else if (value != null) {
                boolean sum = columns.get(i).addsUpTo(value);
                // That zeros add up to zero says nothing either way.
                boolean telling = !sum || value[0].signum() != 0;
                sum &= telling;
                figures += telling ? 1 : 0;
                sums += sum ? 1 : 0;
                // Ids add up too: 1, 2, 3.
                surelySum |= sum && value[0].doubleValue() != rows + 1;
            }
            leads &= i >= word;
            words += Grid.isWord(cell) ? 1 : 0;
            digits |= Values.text(cell).chars().anyMatch(Character::isDigit);
        }
        boolean grouped = ifMore >= 0 || !found.isEmpty();
        boolean several = grouped || rows > 1;
        boolean allSums = figures > 0 && sums == figures && (surelySum || (!gap && leads) || grouped);
        if (word < 0 && !(gap && several && allSums)) {
            return false;
        } else if ((several && allSums) || (surelySum && (gap || (grouped && rowsInGroup != 1)))) {
            found.set(number);
            if (ifMore >= 0) {
                found.set(ifMore);
            }
            return true;
        }
        boolean bare = leads && TotalLabels.isBare((String) requireNonNull(row.value(word)));
        suspect(number, bare && digits, Sign.LABEL);
        suspect(number, bare && digits && gap && words == 1, Sign.GAP);
        suspect(number, leads && several && surelySum, Sign.SUM);
        ifMore = allSums ? number : ifMore;
        return allSums;
    }

    private void suspect(int number, boolean shown, Sign sign) {
        if (shown) {
            ifLast = number;
            signIfLast = sign;
        }
    }

    /** The number with a decimal point and with a decimal comma, or null. */
    private static BigDecimal @Nullable [] readings(@Nullable Object cell) {
        if (!(cell instanceof String || cell instanceof Number)) {
            return null;
        }
        String text = Values.trim(cell.toString());
        BigDecimal point = Numbers.read(text, '.');
        BigDecimal comma = cell instanceof Number ? point : Numbers.read(text, ',');
        return point == null && comma == null
                ? null
                : new BigDecimal[] {requireNonNullElse(point, comma), requireNonNullElse(comma, point)};
    }

    /** The first cell that begins with a letter, unless the row begins with such as {@code 2026 Total}. */
    private static int firstWord(Row row) {
        for (int i = 0; i < row.size(); i++) {
            if (row.value(i) instanceof String text
                    && !text.isEmpty()
                    && (Character.isLetter(text.charAt(0)) || (i == 0 && TotalLabels.ends(text)))) {
                return i;
            }
        }
        return -1;
    }
}
