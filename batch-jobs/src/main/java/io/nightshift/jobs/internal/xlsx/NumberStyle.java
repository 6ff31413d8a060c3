package io.nightshift.jobs.internal.xlsx;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format says about its number.
 *
 * @param digits the width to which a format such as {@code 00000} fills it with zeros, or 0
 */
record NumberStyle(boolean date, boolean time, int digits) {
    /** Day 0, for the days after the 29 February 1900 that spreadsheets believe in. */
    static final LocalDate EPOCH = LocalDate.of(1899, 12, 30);

    static final int FIRST_TRUE_DAY = 61;
    static final int LAST_DAY = 2_958_465;
    static final long MILLIS_PER_DAY = 86_400_000;
    private static final int DAYS_TO_1904 = 1462;

    /** @param code null for a built-in format */
    static NumberStyle of(String id, @Nullable String code) {
        if (code == null) {
            return new NumberStyle(
                    id.matches("1[4-7]|22|2[7-9]|3[01456]|5[0-8]"), id.matches("1[89]|2[0-2]|3[23]|4[57]"), 0);
        }
        boolean duration = code.matches("(?i).*\\[(h+|m+|s+)].*");
        String letters = code.replaceAll("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].", "").toLowerCase(Locale.ROOT);
        boolean time = !duration && letters.matches(".*[hs].*");
        boolean date = !duration && (letters.matches(".*[dy].*") || (!time && letters.contains("m")));
        return new NumberStyle(date, time, code.matches("00+") ? code.length() : 0);
    }

    /** A date, a time, a text with its leading zeros, or the number itself. */
    Object value(BigDecimal number, boolean from1904) {
        if (digits > 0 && number.signum() >= 0 && number.scale() == 0 && number.precision() < digits) {
            return "0".repeat(digits - number.precision()) + number;
        }
        double days = number.doubleValue();
        if ((!date && !time) || days < 0 || days > LAST_DAY + 1) {
            return number;
        }
        long millis = Math.round(days * MILLIS_PER_DAY);
        int shift = from1904 ? DAYS_TO_1904 : days < FIRST_TRUE_DAY - 1 ? 1 : 0;
        LocalDateTime moment = EPOCH.plusDays(shift).atStartOfDay().plus(millis, ChronoUnit.MILLIS);
        if (!date && millis < MILLIS_PER_DAY) {
            return moment.toLocalTime();
        }
        return time || millis % MILLIS_PER_DAY != 0 ? moment : moment.toLocalDate();
    }
}
