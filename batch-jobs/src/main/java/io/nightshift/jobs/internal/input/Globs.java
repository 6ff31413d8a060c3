package io.nightshift.jobs.internal.input;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.spi.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Finds the files that a path or a pattern names. */
public final class Globs {
    private Globs() {}

    /**
     * The file of that name, or else the files that match it as a glob, sorted by name.
     *
     * @throws NightshiftException if there is none
     */
    public static List<Path> require(String pattern) throws IOException {
        List<Path> files = expand(pattern);
        if (files.isEmpty()) {
            Path path = Path.of(pattern).toAbsolutePath();
            String[] siblings =
                    requireNonNullElse(path.getParent(), path).toFile().list();
            throw new NightshiftException(
                    Files.exists(path)
                            ? path + " is not a regular file. Name a file, or several with a pattern such as *.csv."
                            : "There is no file " + path + "."
                                    + Names.nearest(
                                                    String.valueOf(path.getFileName()),
                                                    siblings == null ? List.of() : List.of(siblings))
                                            .map(name -> " Did you mean '" + name + "'?")
                                            .orElse(""));
        }
        return files;
    }

    /** As {@link #require}, but may find none. Like a shell, a pattern passes over hidden files. */
    public static List<Path> expand(String pattern) throws IOException {
        Path path = Path.of(pattern).toAbsolutePath().normalize();
        if (Files.exists(path)) {
            return Files.isRegularFile(path) ? List.of(path) : List.of();
        }
        Path base = base(pattern);
        Path glob = base.relativize(path);
        if (glob.getName(0).toString().chars().noneMatch(c -> "*?[{".indexOf(c) >= 0)) {
            return List.of();
        }
        int depth = glob.toString().contains("**") ? Integer.MAX_VALUE : glob.getNameCount();
        try (Stream<Path> found = Files.walk(base, depth, FileVisitOption.FOLLOW_LINKS)) {
            PathMatcher matcher = base.getFileSystem().getPathMatcher("glob:" + glob);
            return found.filter(file -> matcher.matches(base.relativize(file))
                            && (glob.toString().startsWith(".") || !isHidden(base.relativize(file)))
                            && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (PatternSyntaxException e) {
            return List.of();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** The deepest directory of a path or pattern that exists. */
    public static Path base(String pattern) {
        Path base = Path.of(pattern).toAbsolutePath().normalize();
        while (!Files.isDirectory(base) && base.getParent() != null) {
            base = base.getParent();
        }
        return base;
    }

    private static boolean isHidden(Path relative) {
        return StreamSupport.stream(relative.spliterator(), false)
                .anyMatch(name -> name.toString().startsWith("."));
    }
}
