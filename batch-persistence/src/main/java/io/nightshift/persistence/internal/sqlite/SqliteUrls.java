package io.nightshift.persistence.internal.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Optional;

/** Reads SQLite's JDBC URLs, without needing its driver. */
public final class SqliteUrls {
    public static final String PREFIX = "jdbc:sqlite:";

    private SqliteUrls() {}

    /** The database file that a URL names, or empty if it names a database in memory. */
    public static Optional<Path> file(String url) {
        String name = url.substring(PREFIX.length()).replaceFirst("\\?.*", "");
        if (name.isEmpty()
                || name.contains(":memory:")
                || name.startsWith(":resource:")
                || url.contains("mode=memory")) {
            return Optional.empty();
        }
        return Optional.of(Path.of(
                        name.startsWith("file:")
                                ? URLDecoder.decode(
                                        name.substring("file:".length()).replace("+", "%2B"), UTF_8)
                                : name)
                .toAbsolutePath());
    }
}
