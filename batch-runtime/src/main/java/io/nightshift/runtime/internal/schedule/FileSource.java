package io.nightshift.runtime.internal.schedule;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.OperatingStores;
import io.nightshift.spi.Durations;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Fires for each file that matches a pattern, once this process has seen it unchanged for a while. */
final class FileSource implements Source {
    private static final Duration DEFAULT_QUIET = Duration.ofSeconds(30);

    /** The names under which transfer programs and editors keep what is not yet whole. */
    private static final Pattern UNFINISHED =
            Pattern.compile("(?i)(\\.|~\\$).*|.*\\.(part|partial|filepart|tmp|crdownload)");

    private final Plan plan;
    private final Path folder;
    private final String glob;
    private final Duration quiet;
    private Map<Arrival, Instant> firstSeen = Map.of();
    private final Set<Arrival> fired = new HashSet<>();

    /** A file in one state. The same name with other content is another arrival. */
    private record Arrival(Path file, long size, Instant modified) {
        String key() {
            return file.toUri().toASCIIString() + " " + size + " " + modified.truncatedTo(ChronoUnit.MILLIS);
        }
    }

    FileSource(Section section, Plan plan) {
        this.plan = plan;
        String pattern = section.require("file", text -> text);
        int slash = Math.max(pattern.lastIndexOf('/'), pattern.lastIndexOf(File.separatorChar));
        this.glob = section.require("file", text -> checked(text.substring(0, slash + 1), text.substring(slash + 1)));
        this.folder = Path.of(pattern.substring(0, slash + 1)).toAbsolutePath().normalize();
        this.quiet = section.find("quiet", Durations::parse).orElse(DEFAULT_QUIET);
    }

    private static String checked(String folder, String glob) {
        if (glob.isEmpty() || folder.contains("*")) {
            throw new IllegalArgumentException("expected a folder and then a pattern of file names, as in inbox/*.csv");
        }
        var _ = FileSystems.getDefault().getPathMatcher("glob:" + glob);
        return glob;
    }

    @Override
    public Plan plan() {
        return plan;
    }

    @Override
    public String rule() {
        return "when " + glob + " arrives in " + folder;
    }

    @Override
    public boolean provides(String variable) {
        return variable.equals("file") || variable.equals("file.name");
    }

    @Override
    public void look(OperatingStores stores, Instant now) throws IOException {
        var present = new HashMap<Arrival, Instant>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            for (Path file : files) {
                arrival(file).ifPresent(arrival -> present.put(arrival, firstSeen.getOrDefault(arrival, now)));
            }
        } catch (FileSystemException e) {
            throw new NightshiftException(
                    "Cannot read " + e.getFile() + ". Create the folder, or let this process read it.", e);
        }
        firstSeen = present;
        fired.retainAll(present.keySet());
        List<Arrival> ready = present.entrySet().stream()
                .filter(seen -> !fired.contains(seen.getKey())
                        && !seen.getValue().plus(quiet).isAfter(now))
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(Arrival::modified).thenComparing(Arrival::file))
                .toList();
        stores.firings()
                .add(ready.stream()
                        .map(arrival -> plan.firing(
                                arrival.key(),
                                now,
                                Map.of(
                                        "file",
                                        arrival.file().toString(),
                                        "file.name",
                                        arrival.file().getFileName().toString())))
                        .toList());
        fired.addAll(ready);
    }

    private Optional<Arrival> arrival(Path file) throws IOException {
        if (UNFINISHED.matcher(file.getFileName().toString()).matches()
                && !UNFINISHED.matcher(glob).matches()) {
            return Optional.empty();
        }
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.isRegularFile()
                    ? Optional.of(new Arrival(
                            file,
                            attributes.size(),
                            attributes.lastModifiedTime().toInstant()))
                    : Optional.empty();
        } catch (NoSuchFileException movedAway) {
            return Optional.empty();
        }
    }
}
