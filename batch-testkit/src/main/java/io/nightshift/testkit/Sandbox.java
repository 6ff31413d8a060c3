package io.nightshift.testkit;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.se.Nightshift;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A runtime with a throwaway database and directory, whose content can be wiped, saved and restored. */
final class Sandbox implements AutoCloseable {

    private final String url;
    private final Nightshift nightshift;
    private final Path scratch;
    private final Sql sql;
    private final Tables tables;

    Sandbox(Database database, Nightshift.Builder builder) {
        url = database.newUrl();
        nightshift = builder.database(url).stopOnShutdown(false).start();
        try {
            // The repository's schema is made at first use.
            nightshift.explorer().executions(ExecutionQuery.latest(1));
        } catch (RuntimeException e) {
            nightshift.close();
            throw e;
        }
        scratch = Scratch.create("test");
        sql = new Sql(url);
        tables = switch (database) {
            case SQLITE -> new SqliteTables(sql, scratch);
            case POSTGRESQL -> new PostgresTables(sql);
        };
        Scratch.empty(directory());
    }

    String url() {
        return url;
    }

    Nightshift nightshift() {
        return nightshift;
    }

    Sql sql() {
        return sql;
    }

    Path directory() {
        return scratch.resolve("files");
    }

    boolean isIdle() {
        return Stream.of(BatchStatus.STARTING, BatchStatus.STARTED, BatchStatus.STOPPING)
                .allMatch(status -> nightshift
                        .explorer()
                        .executions(ExecutionQuery.latest(1).withStatus(status))
                        .isEmpty());
    }

    void wipe() {
        tables.wipe();
        Scratch.empty(directory());
    }

    void save() {
        tables.save();
        Scratch.copy(directory(), scratch.resolve("saved"));
    }

    void restore() {
        tables.restore();
        Scratch.copy(scratch.resolve("saved"), directory());
    }

    /**
     * The application's rows and the files' lines, by where they are. Rows are sorted, and keys that the database
     * generates are left out, since a rollback uses some up.
     */
    Map<String, List<String>> content() {
        var content = new TreeMap<String, List<String>>();
        for (String table : tables.ofApplication()) {
            content.put(
                    "table " + table,
                    sql.rows("select * from " + table, false).stream()
                            .map(List::toString)
                            .sorted()
                            .toList());
        }
        try (Stream<Path> files = Files.walk(directory())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                // Latin-1 maps every byte, so files in any encoding compare exactly.
                String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
                content.put("file " + directory().relativize(file), List.of(bytes.split("\n", -1)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return content;
    }

    @Override
    public void close() {
        try (sql) {
            nightshift.close();
        } finally {
            Scratch.delete(scratch);
        }
    }
}
