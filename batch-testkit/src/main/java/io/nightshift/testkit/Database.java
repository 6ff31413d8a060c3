package io.nightshift.testkit;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** The databases that Nightshift runs on. Suits {@code @EnumSource}. */
public enum Database {
    SQLITE,

    /** In the {@linkplain PostgresCluster#shared() shared cluster}. */
    POSTGRESQL;

    /** The JDBC URL of a new, empty database, which is removed when the JVM exits. */
    public String newUrl() {
        return switch (this) {
            case SQLITE -> "jdbc:sqlite:" + SqliteFiles.next();
            case POSTGRESQL -> PostgresCluster.shared().newDatabase();
        };
    }

    private static final class SqliteFiles {
        private static final Path DIRECTORY = Scratch.create("sqlite");
        private static final AtomicInteger COUNT = new AtomicInteger();

        static {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Scratch.delete(DIRECTORY)));
        }

        static Path next() {
            return DIRECTORY.resolve("test_" + COUNT.incrementAndGet() + ".db");
        }
    }
}
