package io.nightshift.survey;

import io.nightshift.testkit.Database;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The times as Markdown, with a table for each section. */
final class Report {
    private record Line(String label, int size) {}

    private record Cell(Database database, int size) {}

    private final List<Database> databases;
    private final Map<String, Map<Line, Map<Cell, Double>>> sections = new LinkedHashMap<>();

    Report(List<Database> databases) {
        this.databases = databases;
    }

    void add(Case of, String what, Database database, int size, long nanos) {
        String label = of.name() + ": " + what;
        System.err.printf(Locale.ROOT, "%s, %s, %,d: %.1f ms%n", label, database, size, nanos / 1e6);
        sections.computeIfAbsent(of.section(), _ -> new LinkedHashMap<>())
                .computeIfAbsent(new Line(label, of.size()), _ -> new HashMap<>())
                .put(new Cell(database, size), nanos / 1e6);
    }

    String markdown() {
        var text = new StringBuilder();
        sections.forEach((section, lines) -> {
            text.append("|" + section + ", ms|N|");
            databases.forEach(database -> text.append(database + " N|10N|Ratio|"));
            text.append("\n|---|--:|" + "--:|".repeat(3 * databases.size()) + "\n");
            lines.forEach((line, times) -> {
                text.append(String.format(Locale.ROOT, "|%s|%,d|", line.label(), line.size()));
                for (Database database : databases) {
                    text.append(cells(
                            times.get(new Cell(database, line.size())),
                            times.get(new Cell(database, 10 * line.size()))));
                }
                text.append('\n');
            });
            text.append('\n');
        });
        return text.toString();
    }

    private static String cells(@Nullable Double small, @Nullable Double large) {
        return small == null || large == null
                ? "|||"
                : String.format(Locale.ROOT, "%,.1f|%,.1f|%.1f|", small, large, large / small);
    }
}
