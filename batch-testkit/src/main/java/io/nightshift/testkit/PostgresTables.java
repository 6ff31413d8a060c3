package io.nightshift.testkit;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Copies each table into a temporary one of the test's own session. */
final class PostgresTables implements Tables {

    private static final String SCHEMAS = "select oid from pg_namespace where nspname !~ '^(pg_|information_schema$)'";
    private static final String IN_REPOSITORY = "relnamespace = 'nightshift'::regnamespace";

    /** Turns foreign keys and triggers off until the script's end. */
    private static final String UNCHECKED = "set local session_replication_role = replica;";

    private final Sql sql;
    private final List<String> repository;
    private List<String> savedTables = List.of();
    private String refill = "";

    PostgresTables(Sql sql) {
        this.sql = sql;
        repository = relations("relkind = 'r' and " + IN_REPOSITORY + " and relname <> 'batch_schema_history'");
    }

    @Override
    public List<String> ofApplication() {
        return relations("relkind = 'r' and not " + IN_REPOSITORY);
    }

    @Override
    public void save() {
        savedTables =
                Stream.concat(repository.stream(), ofApplication().stream()).toList();
        var copy = new StringBuilder("discard temp;");
        var fill = new StringBuilder();
        for (int i = 0; i < savedTables.size(); i++) {
            String table = savedTables.get(i);
            String columns = String.join(
                    ", ",
                    sql.lines("select quote_ident(attname) from pg_attribute where attrelid = $$" + table
                            + "$$::regclass and attnum > 0 and not attisdropped and attgenerated = ''"));
            copy.append(
                    "create temp table nightshift_saved_%d as select %s from only %s;".formatted(i, columns, table));
            fill.append("delete from only %s; insert into %s (%s) overriding system value table nightshift_saved_%d;"
                    .formatted(table, table, columns, i));
        }
        for (String sequence : relations("relkind = 'S' and not " + IN_REPOSITORY)) {
            String position = sql.lines("select last_value || ', ' || is_called from " + sequence)
                    .get(0);
            fill.append("do $do$ begin perform setval($$%s$$, %s); end $do$;".formatted(sequence, position));
        }
        sql.execute(copy.toString());
        refill = fill.toString();
    }

    @Override
    public void restore() {
        List<String> created = ofApplication().stream()
                .filter(table -> !savedTables.contains(table))
                .toList();
        sql.execute(each("drop table if exists %s cascade;", created) + UNCHECKED + refill);
    }

    @Override
    public void wipe() {
        List<String> schemas =
                sql.lines("select oid::regnamespace from (" + SCHEMAS + " and nspname <> 'nightshift') s");
        sql.execute("discard temp;" + each("drop schema %s cascade;", schemas) + "create schema public;" + UNCHECKED
                + each("delete from %s;", repository));
    }

    private List<String> relations(String condition) {
        return sql.lines("select oid::regclass from pg_class where relnamespace in (" + SCHEMAS + ") and " + condition
                + " order by oid");
    }

    private static String each(String template, List<String> names) {
        return names.stream().map(template::formatted).collect(Collectors.joining());
    }
}
