package io.nightshift.jobs.internal.mapping;

import io.nightshift.jobs.internal.mapping.Converter.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Gathers what a source's numbers show about its decimal mark. A bad row proves nothing, but can cast doubt. */
final class MarkEvidence {
    private final boolean pointPresumed;
    private final Map<String, Column> columns = new HashMap<>();
    private boolean point;
    private boolean comma;
    private boolean pointGroups;
    private boolean anyComma;

    /** The values of one column that have no mark, or one that may be of either kind. */
    private static final class Column {
        final Doubts points = new Doubts();
        final Doubts commas = new Doubts();
        boolean bareSmall;
        boolean bareLarge;

        /**
         * Whether a mark separates thousands. Either several values fit a whole-number target only so, or no decimal
         * format could have written the column: one that keeps the zero of 2,420 would not leave 472 bare.
         */
        boolean groups(Doubts doubts) {
            return doubts.notWholeAsDecimals > 1 || (doubts.endsInZero && bareSmall && !bareLarge);
        }
    }

    /** Values such as 1,234 with one of the marks. */
    private static final class Doubts {
        boolean endsInZero;
        int notWholeAsDecimals;
    }

    /** {@code pointPresumed} says that the value in question is in the standard spelling, in a source that should use it. */
    MarkEvidence(boolean pointPresumed) {
        this.pointPresumed = pointPresumed;
    }

    /** Returns whether more values could change the verdict. Asks whether the row is sound only if its value is news. */
    boolean add(String name, Kind kind, String text, BooleanSupplier sound) {
        Column column = columns.computeIfAbsent(name, _ -> new Column());
        long whole = Numbers.plainWhole(text);
        if (whole != Numbers.NOT_PLAIN) {
            column.bareSmall = column.bareSmall || (whole != 0 && Math.abs(whole) < 1000 && sound.getAsBoolean());
            column.bareLarge |= Math.abs(whole) >= 1000;
            return true;
        }
        boolean withPoint = Numbers.read(text, '.') != null;
        boolean withComma = Numbers.read(text, ',') != null;
        boolean hasPoint = text.indexOf('.') >= 0;
        boolean hasComma = text.indexOf(',') >= 0;
        anyComma |= hasComma && withComma;
        if (withPoint && !withComma) {
            point = point || sound.getAsBoolean();
        } else if (withComma && !withPoint) {
            comma = comma || sound.getAsBoolean();
            pointGroups = pointGroups || (hasPoint && sound.getAsBoolean());
        } else if (withPoint && (hasPoint || hasComma)) {
            Doubts doubts = hasPoint ? column.points : column.commas;
            doubts.endsInZero = doubts.endsInZero || (text.endsWith("0") && sound.getAsBoolean());
            if (kind == Kind.WHOLE && doubts.notWholeAsDecimals < 2 && !text.endsWith("000") && sound.getAsBoolean()) {
                doubts.notWholeAsDecimals++;
            }
        }
        return !(point && (comma || pointPresumed));
    }

    /** The mark that the values prove. */
    Optional<Character> verdict() {
        if (point || comma) {
            // One stray 1,5 must not turn every 1.234 of a standard file into thousands.
            boolean settled = point != comma && (point || pointGroups || !pointPresumed);
            return settled ? Optional.of(point ? '.' : ',') : Optional.empty();
        }
        boolean commasGroup = any(column -> column.groups(column.commas));
        boolean pointsGroup = !pointPresumed && any(column -> column.points.notWholeAsDecimals > 1);
        return commasGroup == pointsGroup ? Optional.empty() : Optional.of(commasGroup ? '.' : ',');
    }

    /** Whether a point is presumed, and no value may have a decimal comma. */
    boolean presumptionHolds() {
        return pointPresumed && !anyComma;
    }

    private boolean any(Predicate<Column> test) {
        return columns.values().stream().anyMatch(test);
    }
}
