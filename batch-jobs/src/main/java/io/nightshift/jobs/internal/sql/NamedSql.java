package io.nightshift.jobs.internal.sql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement with parameters such as {@code :id}.
 *
 * @param jdbc the statement with a question mark for each
 * @param names the parameters in order, with repeats
 */
public record NamedSql(String jdbc, List<String> names) {
    /** Comments, quoted texts and quoted names: the places where nothing has a meaning. */
    private static final String OPAQUE =
            "--[^\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+\\*/|(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'"
                    + "|\"[^\"]*+\"|(?<!\\w)(?<tag>\\$(?:[A-Za-z_]\\w*)?\\$).*?\\k<tag>";

    private static final Pattern PARAMETER = Pattern.compile(
            OPAQUE + "|::|\\?\\??|(?<!\\w):(?<name>[A-Za-z_]\\w*(?:[.-][A-Za-z_]\\w*)*+)", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile(OPAQUE + "|(?<word>\\w+|[;()])", Pattern.DOTALL);

    /** A keyword, name, number, bracket or semicolon, in lower case, and where it stands. */
    public record Word(String text, int start, int end) {}

    public static NamedSql parse(String sql) {
        var names = new ArrayList<String>();
        var jdbc = new StringBuilder();
        String statement = sql.strip().replaceFirst(";+$", "");
        Matcher next = PARAMETER.matcher(statement);
        while (next.find()) {
            if (next.group("name") != null) {
                names.add(next.group("name"));
                next.appendReplacement(jdbc, "?");
            } else if (next.group().equals("?")) {
                // All parameters have names, so this is an operator, which JDBC wants doubled.
                next.appendReplacement(jdbc, "??");
            }
        }
        return new NamedSql(next.appendTail(jdbc).toString(), names);
    }

    /** The words outside comments and quotes. */
    public static List<Word> words(String sql) {
        var words = new ArrayList<Word>();
        for (Matcher next = WORD.matcher(sql); next.find(); ) {
            if (next.group("word") != null) {
                words.add(new Word(next.group().toLowerCase(Locale.ROOT), next.start(), next.end()));
            }
        }
        return words;
    }

    /** One statement of a script, and the line on which it begins. */
    public record Located(String text, long line) {}

    /** The statements of a script. The body of a trigger or function stays in one piece. */
    public static List<Located> statements(String script) {
        var statements = new ArrayList<Located>();
        long line = 1;
        int counted = 0;
        int start = -1;
        int depth = 0;
        String first = "";
        for (Word word : words(script)) {
            if (word.text().equals(";") && depth == 0) {
                if (start >= 0) {
                    statements.add(new Located(script.substring(start, word.start()), line));
                }
                start = -1;
            } else if (start < 0) {
                start = word.start();
                first = word.text();
                line += script.substring(counted, start)
                        .chars()
                        .filter(c -> c == '\n')
                        .count();
                counted = start;
            } else if (first.equals("create")) {
                depth += switch (word.text()) {
                    case "begin", "case", "(" -> 1;
                    case "end", ")" -> -1;
                    default -> 0;
                };
            }
        }
        if (start >= 0) {
            statements.add(new Located(script.substring(start), line));
        }
        return statements;
    }

    /** Whether it is of a kind that reports how many rows it changed. */
    public boolean changesRows() {
        return words(jdbc).stream()
                .limit(1)
                .anyMatch(first -> first.text().matches("insert|update|delete|merge|replace|with"));
    }

    /** Binds the parameters from the first on, and returns the index of the next. */
    public int bind(PreparedStatement statement, Dialect dialect, Function<String, @Nullable Object> values)
            throws SQLException {
        for (int i = 0; i < names.size(); i++) {
            dialect.bind(statement, i + 1, values.apply(names.get(i)));
        }
        return names.size() + 1;
    }
}
