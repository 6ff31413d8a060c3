package io.nightshift.jobs.internal.fixed;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.jobs.internal.output.Format;
import io.nightshift.jobs.internal.output.Frame;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Writes fixed-width lines. A value that is too wide is a bad item: nothing is cut. */
public record FixedFormat(FixedLayout layout, Charset charset, Frame frame) implements Format {
    @Override
    public void begin(StringBuilder out, Header columns) {
        frame.begin(out);
    }

    @Override
    public void row(StringBuilder out, Header columns, Row values, long index) {
        int end = 0;
        for (int i = 0; i < values.size(); i++) {
            FixedLayout.Field field = layout.fields().get(i);
            out.append(" ".repeat(field.start() - end)).append(padded(field, values.value(i)));
            end = field.end();
        }
        out.append(frame.lineEnd());
    }

    @Override
    public void end(StringBuilder out, long rows) {
        frame.end(out, rows);
    }

    private String padded(FixedLayout.Field field, @Nullable Object value) {
        if (value == null) {
            return " ".repeat(field.width());
        }
        String text = Values.text(value);
        int room = field.width()
                - (layout.bytes() ? text.getBytes(charset).length : text.codePointCount(0, text.length()));
        if (room < 0 || text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0) {
            throw new BadItemException(new Unfit("at most " + field.width() + " " + layout.unit() + " on one line")
                    .describe(field.name(), value));
        }
        int sign = text.startsWith("-") ? 1 : 0;
        return switch (requireNonNullElse(field.padding(), value instanceof Number ? "right" : "left")) {
            case "zeros" -> text.substring(0, sign) + "0".repeat(room) + text.substring(sign);
            case "right" -> " ".repeat(room) + text;
            default -> text + " ".repeat(room);
        };
    }
}
