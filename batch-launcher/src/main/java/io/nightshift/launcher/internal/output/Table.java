package io.nightshift.launcher.internal.output;

import io.nightshift.spi.Passwords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Aligned columns of single-line cells. A heading that begins with {@code >} aligns its column to the right. */
final class Table {
    private final String[] headings;
    private final int[] widths;
    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        this.headings = headings;
        this.widths = new int[headings.length];
        add(Arrays.stream(headings).map(heading -> heading.replace(">", "")).toArray(String[]::new));
    }

    void add(String... cells) {
        List<String> row = Arrays.stream(cells)
                .map(cell -> Safe.line(Passwords.mask(cell)))
                .toList();
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], width(row.get(column)));
        }
        rows.add(row);
    }

    @Override
    public String toString() {
        var text = new StringJoiner("\n");
        for (List<String> row : rows) {
            var line = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - width(cell));
                line.add(headings[column].startsWith(">") ? padding + cell : cell + padding);
            }
            text.add(line.toString().stripTrailing());
        }
        return text.toString();
    }

    /** Kana, Han and Hangul take two columns each. */
    private static int width(String cell) {
        return cell.codePoints().map(c -> c >= 0x2e80 && c <= 0xd7a3 ? 2 : 1).sum();
    }
}
