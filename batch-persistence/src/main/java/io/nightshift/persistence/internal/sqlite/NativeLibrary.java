package io.nightshift.persistence.internal.sqlite;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Keeps one copy of SQLite's native library in the user's cache. Left alone, the driver unpacks it for every process,
 * which is slow and leaves a file behind for each one that is killed.
 */
final class NativeLibrary {
    private static final String PATH_PROPERTY = "org.sqlite.lib.path";

    private NativeLibrary() {}

    static synchronized void install() {
        if (System.getProperty(PATH_PROPERTY) != null) {
            return;
        }
        String name = LibraryLoaderUtil.getNativeLibName();
        try {
            String cache =
                    requireNonNullElse(System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
            Path folder = Path.of(
                    cache,
                    "nightshift",
                    "sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.name") + "-"
                            + System.getProperty("os.arch"));
            if (!folder.isAbsolute()) {
                return;
            }
            if (!Files.exists(folder.resolve(name))) {
                unpack(name, folder);
            }
            System.setProperty(PATH_PROPERTY, folder.toString());
        } catch (IOException | InvalidPathException e) {
            System.getLogger(NativeLibrary.class.getName())
                    .log(System.Logger.Level.DEBUG, "No cache for SQLite's library; the driver unpacks its own", e);
        }
    }

    private static void unpack(String name, Path folder) throws IOException {
        try (InputStream library =
                SQLiteJDBCLoader.class.getResourceAsStream(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (library == null) {
                throw new NoSuchFileException(name);
            }
            Path part = Files.createTempFile(Files.createDirectories(folder), name, ".part");
            Files.write(part, library.readAllBytes(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(part, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
