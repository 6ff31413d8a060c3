package io.nightshift.testkit;

import java.nio.file.Path;
import java.util.List;

/** Copies the whole file, with SQLite's backup interface. */
final class SqliteTables implements Tables {

    private static final String ALL =
            "select name from sqlite_master where type = 'table' and name not like 'sqlite_%'";

    private final Sql sql;
    private final Path empty;
    private final Path saved;
    private final List<String> repository;

    /** The database must hold a new repository and nothing else. */
    SqliteTables(Sql sql, Path scratch) {
        this.sql = sql;
        empty = scratch.resolve("empty.db");
        saved = scratch.resolve("saved.db");
        sql.execute("pragma foreign_keys = on; pragma busy_timeout = 30000");
        repository = sql.lines(ALL);
        sql.execute("backup to \"" + empty + "\"");
    }

    @Override
    public List<String> ofApplication() {
        return sql.lines(ALL).stream()
                .filter(table -> !repository.contains(table))
                .map(Sql::quoted)
                .toList();
    }

    @Override
    public void save() {
        sql.execute("backup to \"" + saved + "\"");
    }

    @Override
    public void restore() {
        restore(saved);
    }

    @Override
    public void wipe() {
        restore(empty);
    }

    private void restore(Path copy) {
        String repositorySequences = " from sqlite_sequence where name in ('" + String.join("', '", repository) + "')";
        List<String> lastIds =
                sql.lines("select 'insert into sqlite_sequence values (' || quote(name) || ', ' || seq || ');'"
                        + repositorySequences);
        sql.execute("restore from \"" + copy + "\"");
        sql.execute("begin; delete" + repositorySequences + ";" + String.join("", lastIds) + "commit");
    }
}
