package io.nightshift.jobs.internal.fixed;

import io.nightshift.jobs.internal.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a fixed-width line.
 *
 * @param bytes whether positions count bytes of the file's encoding rather than characters
 */
public record FixedLayout(List<Field> fields, boolean bytes) {
    private static final Pattern FIELD =
            Pattern.compile("(.+?)\\s*:\\s*(\\d{1,7})(?:-(\\d{1,7}))?(?:\\s*:\\s*(left|right|zeros))?");

    /**
     * One field.
     *
     * @param start from 0
     * @param padding {@code left}, {@code right} or {@code zeros}; null to put numbers right and all else left
     */
    public record Field(
            String name, int start, int width, @Nullable String padding) {
        int end() {
            return start + width;
        }
    }

    /** Reads such as {@code id:6:zeros, name:20, amount:31-40}: a width, or the first and last position from 1. */
    public static FixedLayout parse(@Nullable String text, String unit) {
        var fields = new ArrayList<Field>();
        int end = 0;
        for (String item : Settings.list(Settings.required("fields", text))) {
            Matcher parts = FIELD.matcher(item);
            boolean range = parts.matches() && parts.group(3) != null;
            int start = range ? Integer.parseInt(parts.group(2)) - 1 : end;
            int next = !parts.matches()
                    ? end
                    : range ? Integer.parseInt(parts.group(3)) : end + Integer.parseInt(parts.group(2));
            if (start < end || next <= start) {
                throw Settings.invalid("fields", "NAME:WIDTH or NAME:FIRST-LAST, from left to right", item);
            }
            fields.add(new Field(parts.group(1), start, next - start, parts.group(4)));
            end = next;
        }
        if (fields.isEmpty() || fields.stream().map(Field::name).distinct().count() < fields.size()) {
            throw Settings.invalid("fields", "fields with different names", String.valueOf(text));
        }
        return new FixedLayout(fields, Settings.isSecond("unit", unit, "characters", "bytes"));
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    int width() {
        return fields.getLast().end();
    }

    String unit() {
        return bytes ? "bytes" : "characters";
    }
}
