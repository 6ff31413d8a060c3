package io.nightshift.jobs.internal.mapping;

import io.nightshift.jobs.internal.mapping.Converter.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gathers what a source's numbers show about its decimal mark. */
final class MarkEvidence {
    private final boolean pointPresumed;
    private final Map<String, Column> columns = new HashMap<>();
    private boolean point;
    private boolean comma;
    private boolean doubtfulCommas;

    /** What the values with a comma and three digits after it have around them. */
    private static final class Column {
        int notWholeAsDecimals;
        boolean endsInZero;
        boolean bareSmall;
        boolean bareLarge;

        /**
         * Either several values fit a whole-number target only as thousands, or no decimal format could have written
         * the column: one that keeps the zero of 2,420 would not leave 472 bare.
         */
        boolean commasGroup() {
            return notWholeAsDecimals > 1 || (endsInZero && bareSmall && !bareLarge);
        }
    }

    /** @param pointPresumed whether the value in question is in the standard spelling, in a source that should use it */
    MarkEvidence(boolean pointPresumed) {
        this.pointPresumed = pointPresumed;
    }

    /** Returns whether more values could change the verdict. */
    boolean add(String name, Kind kind, String text) {
        Column column = columns.computeIfAbsent(name, unused -> new Column());
        long whole = Numbers.plainWhole(text);
        if (whole != Numbers.NOT_PLAIN) {
            column.bareSmall |= whole != 0 && Math.abs(whole) < 1000;
            column.bareLarge |= Math.abs(whole) >= 1000;
            return true;
        }
        boolean withPoint = Numbers.read(text, '.') != null;
        boolean withComma = Numbers.read(text, ',') != null;
        point |= withPoint && !withComma;
        comma |= withComma && !withPoint;
        if (withPoint && withComma && text.indexOf(',') >= 0) {
            doubtfulCommas = true;
            column.endsInZero |= text.endsWith("0");
            column.notWholeAsDecimals += kind == Kind.WHOLE && !text.endsWith("000") ? 1 : 0;
        }
        return !(point && (comma || pointPresumed));
    }

    Optional<Character> verdict() {
        if (point != comma) {
            return Optional.of(point ? '.' : ',');
        }
        return !point
                        && ((pointPresumed && !doubtfulCommas)
                                || columns.values().stream().anyMatch(Column::commasGroup))
                ? Optional.of('.')
                : Optional.empty();
    }
}
