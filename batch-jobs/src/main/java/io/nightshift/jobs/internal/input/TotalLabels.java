package io.nightshift.jobs.internal.input;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/** The words that mark a row of totals. Every row is tested, so a text is compared only with those that share its first or last letter. */
final class TotalLabels {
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
            "ergebnis",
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
            "итог",
            "итого",
            "всего",
            "합계",
            "총계",
            "소계",
            "총합계",
            "계",
            "요약",
            "集計",
            "汇总",
            "合計",
            "合计",
            "総計",
            "总计",
            "小計");
    private static final int SLOTS = 256;
    private static final String[][] BY_FIRST = index(label -> slot(label.charAt(0)));
    private static final String[][] BY_LAST = index(label -> slot(label.charAt(label.length() - 1)));

    private TotalLabels() {}

    /** Whether a text, which is not empty, begins or ends with a label. */
    static boolean marks(String text) {
        return leadingLength(text) > 0 || ends(text);
    }

    /** Whether a text, which is not empty, is a label and nothing else but punctuation. */
    static boolean isBare(String text) {
        int length = leadingLength(text);
        return length > 0 && text.substring(length).chars().noneMatch(Character::isLetterOrDigit);
    }

    /** Whether a text, which is not empty, ends with a label, and perhaps a colon or space. */
    static boolean ends(String text) {
        int end = text.length();
        char last = text.charAt(end - 1);
        while ((last == ':' || last == ' ') && end > 1) {
            end--;
            last = text.charAt(end - 1);
        }
        if (last > '9') {
            for (String label : BY_LAST[slot(last)]) {
                int start = end - label.length();
                if (start >= 0
                        && isBoundary(text, start - 1)
                        && text.regionMatches(true, start, label, 0, label.length())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int leadingLength(String text) {
        for (String label : BY_FIRST[slot(text.charAt(0))]) {
            if (isBoundary(text, label.length()) && text.regionMatches(true, 0, label, 0, label.length())) {
                return label.length();
            }
        }
        return 0;
    }

    private static boolean isBoundary(String text, int at) {
        return at < 0 || at >= text.length() || !Character.isLetterOrDigit(text.charAt(at));
    }

    private static int slot(char letter) {
        return Character.toLowerCase(letter) % SLOTS;
    }

    private static String[][] index(ToIntFunction<String> slotOf) {
        var slots = new String[SLOTS][];
        Arrays.fill(slots, new String[0]);
        for (String label : LABELS) {
            int slot = slotOf.applyAsInt(label);
            slots[slot] = Arrays.copyOf(slots[slot], slots[slot].length + 1);
            slots[slot][slots[slot].length - 1] = label;
        }
        return slots;
    }
}
