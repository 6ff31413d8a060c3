package io.nightshift.verification.packaging;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

record Jdk(int version, Path home) {
    static final Jdk THIS = new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
    private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

    /** This one, and the newest in the same directory if that is newer. */
    static List<Jdk> thisAndNewest() throws IOException {
        try (var homes = Files.list(THIS.home.getParent())) {
            return homes.filter(
                            home -> Files.exists(home.resolve("release")) && Files.exists(home.resolve("bin/javac")))
                    .map(Jdk::at)
                    .max(Comparator.comparingInt(Jdk::version))
                    .filter(newest -> newest.version > THIS.version)
                    .map(newest -> List.of(THIS, newest))
                    .orElse(List.of(THIS));
        }
    }

    private static Jdk at(Path home) {
        try {
            var version = VERSION.matcher(Files.readString(home.resolve("release")));
            return new Jdk(version.find() ? Integer.parseInt(version.group(1)) : 0, home);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String java() {
        return home.resolve("bin/java").toString();
    }

    @Override
    public String toString() {
        return "Java " + version;
    }
}
