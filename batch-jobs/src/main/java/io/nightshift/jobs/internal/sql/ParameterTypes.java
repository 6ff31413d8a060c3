package io.nightshift.jobs.internal.sql;

import io.nightshift.jobs.internal.mapping.Converter;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what each parameter of a user's statement stands for, so that a file's text can be converted for it. */
final class ParameterTypes {
    private static final Converter AS_IT_IS = new Converter(Converter.Kind.OTHER, (value, notation) -> value);
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*+|/\\*.*?\\*/|(?<token>'[^']*+'|\"[^\"]*+\"|[\\p{L}\\w]++|[<>=!|?]=?+|\\S)", Pattern.DOTALL);

    private final List<String> tokens;
    private final Optional<Table> table;

    private ParameterTypes(Connection connection, NamedSql sql) throws SQLException {
        tokens = TOKEN.matcher(sql.jdbc())
                .results()
                .map(match -> match.group(1))
                .filter(Objects::nonNull)
                .map(token -> token.replace("\"", "").toLowerCase(Locale.ROOT))
                .toList();
        int keyword = tokens.contains("into")
                ? tokens.indexOf("into")
                : tokens.contains("update") ? tokens.indexOf("update") : tokens.indexOf("from");
        table = Table.find(connection, token(keyword + (token(keyword + 1).equals("or") ? 3 : 1)));
    }

    /** For each parameter, the converter of its number or date, one that changes nothing, or none if it is not known. */
    static List<Optional<Converter>> of(Connection connection, PreparedStatement statement, NamedSql sql)
            throws SQLException {
        var found = new ArrayList<Optional<Converter>>();
        if (Dialect.of(connection) instanceof Sqlite) {
            // SQLite's parameters have no types, so their places in the statement must tell.
            var places = new ParameterTypes(connection, sql);
            IntStream.range(0, places.tokens.size())
                    .filter(i -> places.token(i).startsWith("?"))
                    .forEach(i -> found.add(places.at(i)));
        } else {
            ParameterMetaData parameters = statement.getParameterMetaData();
            for (int i = 1; i <= parameters.getParameterCount(); i++) {
                found.add(PostgresTypes.converter(parameters.getParameterTypeName(i), -1)
                        .or(() -> Optional.of(AS_IT_IS)));
            }
        }
        return found.stream()
                .map(type -> type.map(known -> known.kind() == Converter.Kind.OTHER ? AS_IT_IS : known))
                .toList();
    }

    private Optional<Converter> at(int i) {
        String before = token(i - 1);
        String after = token(i + 1);
        if (token(i - 2).equals("cast") && after.equals("as")) {
            return Optional.of(SqliteTypes.converter(token(i + 2)));
        } else if (before.equals("(") && token(i - 2).matches("date|datetime")) {
            return Optional.of(SqliteTypes.converter("datetime"));
        } else if (before.equals("|") || after.equals("|") || before.equals("like")) {
            return Optional.of(AS_IT_IS);
        } else if (before.matches("[-+*/]") || after.matches("[-+*/]")) {
            return Optional.of(SqliteTypes.converter("numeric"));
        } else if (before.matches("[<>=!]=?")) {
            return column(token(i - 2));
        }
        return before.matches("[(,]") && after.matches("[,)]") ? inserted(i) : Optional.empty();
    }

    /** The column of a parameter that stands alone in the list of an INSERT's values. */
    private Optional<Converter> inserted(int parameter) {
        int place = 0;
        int open = parameter - 1;
        for (int depth = 0; open > 0 && (depth > 0 || !token(open).equals("(")); open--) {
            depth += token(open).equals(")") ? 1 : token(open).equals("(") ? -1 : 0;
            place += depth == 0 && token(open).equals(",") ? 1 : 0;
        }
        if (!token(open - 1).equals("values")) {
            return Optional.empty();
        } else if (token(open - 2).equals(")")) {
            return column(token(tokens.subList(0, open).lastIndexOf("(") + 1 + 2 * place));
        }
        return table.stream()
                .flatMap(target -> target.columns().stream())
                .filter(column -> !column.generated())
                .skip(place)
                .findFirst()
                .map(Column::converter);
    }

    private Optional<Converter> column(String name) {
        return table.stream()
                .flatMap(target -> target.columns().stream())
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst()
                .map(Column::converter);
    }

    private String token(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : "";
    }
}
