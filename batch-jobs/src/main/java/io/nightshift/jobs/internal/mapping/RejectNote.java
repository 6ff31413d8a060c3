package io.nightshift.jobs.internal.mapping;

import io.nightshift.spi.ItemOrigin;

/**
 * The first line of a file of rejects, which says how their source wrote numbers and dates: the rows that showed it are
 * not among them. It is still understood after a spreadsheet has quoted it or added empty cells.
 *
 * @param mark the decimal mark, or {@link Notation#UNKNOWN}
 * @param order 'd' if the day comes first, 'm' if the month does, or {@link Notation#UNKNOWN}
 * @param pattern the {@code date-format}, or the empty string
 */
record RejectNote(char mark, char order, String pattern) {
    private static final String POINT = " decimal=point";
    private static final String COMMA = " decimal=comma";
    private static final String DAY = " dates=day-first";
    private static final String MONTH = " dates=month-first";
    private static final String PATTERN = " date-format=<";

    static RejectNote parse(String line) {
        int from = line.indexOf(PATTERN) + PATTERN.length();
        int to = line.lastIndexOf('>');
        return new RejectNote(
                line.contains(POINT) ? '.' : line.contains(COMMA) ? ',' : Notation.UNKNOWN,
                line.contains(DAY) ? 'd' : line.contains(MONTH) ? 'm' : Notation.UNKNOWN,
                line.contains(PATTERN) && to > from ? line.substring(from, to) : "");
    }

    String line() {
        return ItemOrigin.NOTE
                + (mark == '.' ? POINT : mark == ',' ? COMMA : "")
                + (!pattern.isEmpty() ? PATTERN + pattern + ">" : order == 'd' ? DAY : order == 'm' ? MONTH : "");
    }
}
