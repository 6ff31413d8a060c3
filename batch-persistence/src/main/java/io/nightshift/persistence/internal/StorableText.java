package io.nightshift.persistence.internal;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Makes any message fit for a text column, so that recording a failure cannot itself fail. */
final class StorableText {
    private final boolean asciiOnly;

    /** @param asciiOnly for a database whose encoding cannot hold all of Unicode */
    StorableText(boolean asciiOnly) {
        this.asciiOnly = asciiOnly;
    }

    /** Cuts the text at the limit, and spells out NUL, lone surrogates and what the encoding lacks as escapes. */
    String of(String text, int limit) {
        var storable = new StringBuilder();
        text.codePoints().limit(limit).forEach(c -> {
            if (c == 0 || Character.getType(c) == Character.SURROGATE || (asciiOnly && c > 127)) {
                storable.append("\\u").append(HexFormat.of().toHexDigits(c, c > 0xffff ? 6 : 4));
            } else {
                storable.appendCodePoint(c);
            }
        });
        return text.codePointCount(0, text.length()) > limit ? storable + " [cut]" : storable.toString();
    }

    @Nullable
    String whole(@Nullable String text) {
        return text == null ? null : of(text, Integer.MAX_VALUE);
    }
}
