package io.nightshift.jobs.tasklet;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Failures;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.input.Globs;
import io.nightshift.jobs.internal.output.Spool;
import io.nightshift.jobs.internal.output.Target;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies, moves, deletes or archives a file, or the files that match a glob. In job XML: {@code fileTasklet}.
 *
 * <p>A target appears under its name only when it is complete, and another file of that name is refused unless it may
 * be overwritten. A restart goes on with the files that are not done.
 */
public final class FileTasklet implements Tasklet {
    private static final String DONE = "nightshift.file.done";

    @Inject
    @BatchProperty
    @Nullable
    String action;

    @Inject
    @BatchProperty
    @Nullable
    String source;

    @Inject
    @BatchProperty
    @Nullable
    String target;

    @Inject
    @BatchProperty
    String overwrite = "false";

    @Inject
    @BatchProperty(name = "allow-missing")
    String allowMissing = "false";

    private List<Path> files = List.of();

    /** For job XML. */
    public FileTasklet() {}

    /**
     * Copies files.
     *
     * @param target a directory; or, for a source that is no glob, the new name
     */
    public static FileTasklet copy(Path source, Path target) {
        return of("copy", source, target);
    }

    /**
     * Moves files.
     *
     * @param target a directory; or, for a source that is no glob, the new name
     */
    public static FileTasklet move(Path source, Path target) {
        return of("move", source, target);
    }

    /** Deletes files, never directories. It is no failure if there is none. */
    public static FileTasklet delete(Path source) {
        return of("delete", source, null);
    }

    /** Packs the files into a zip file, and leaves them where they are. */
    public static FileTasklet archive(Path source, Path zip) {
        return of("archive", source, zip);
    }

    public FileTasklet overwrite(boolean replace) {
        overwrite = String.valueOf(replace);
        return this;
    }

    /** Does nothing if there is no source, rather than failing. */
    public FileTasklet allowMissing() {
        allowMissing = "true";
        return this;
    }

    @Override
    public RepeatStatus execute(StepContribution contribution) {
        StepServices step = StepServices.current();
        String what = Settings.required("action", action);
        if (!what.matches("copy|move|delete|archive")) {
            throw Settings.invalid("action", "copy, move, delete or archive", what);
        }
        try {
            return next(step, what, Settings.required("source", source));
        } catch (IOException e) {
            throw new NightshiftException("Cannot " + what + " " + source + ": " + Failures.describe(e) + ".", e);
        }
    }

    private static FileTasklet of(String action, Path source, @Nullable Path target) {
        var tasklet = new FileTasklet();
        tasklet.action = action;
        tasklet.source = source.toString();
        tasklet.target = target == null ? null : target.toString();
        return tasklet;
    }

    private RepeatStatus next(StepServices step, String what, String pattern) throws IOException {
        Optional<String> done = step.stepContext().get(DONE, String.class);
        if (done.isEmpty()) {
            // Committed before any file moves, so that a restart which finds none left knows that there were some.
            boolean optional = Settings.flag("allow-missing", allowMissing) || what.equals("delete");
            files = optional && !Files.isDirectory(Path.of(pattern)) ? Globs.expand(pattern) : Globs.require(pattern);
            step.stepContext().put(DONE, "");
            return RepeatStatus.continueIf(!files.isEmpty());
        } else if (files.isEmpty()) {
            files = Globs.expand(pattern);
        }
        step.checkOwnership();
        if (what.equals("archive")) {
            archive(step, Globs.base(pattern));
            return RepeatStatus.FINISHED;
        }
        int found = Collections.binarySearch(files, Path.of(done.get()));
        int index = done.get().isEmpty() ? 0 : Math.abs(found + 1);
        if (index < files.size()) {
            Path file = files.get(index);
            switch (what) {
                case "copy" -> copy(step, file, destination(file, pattern));
                case "move" -> move(step, file, destination(file, pattern));
                default -> Files.deleteIfExists(file);
            }
            step.stepContext().put(DONE, file.toString());
            step.addWritten(1);
        }
        return RepeatStatus.continueIf(index + 1 < files.size());
    }

    private Path destination(Path file, String pattern) {
        String name = Settings.required("target", target);
        Path path = Path.of(name).toAbsolutePath();
        boolean single = Path.of(pattern).toAbsolutePath().normalize().equals(file);
        return single && !Files.isDirectory(path) && !name.endsWith("/")
                ? path
                : path.resolve(Globs.base(pattern).relativize(file));
    }

    private void copy(StepServices step, Path file, Path destination) throws IOException {
        if (Files.exists(destination) && Files.isSameFile(file, destination)) {
            throw new NightshiftException(file + " is both the source and the target. Name another target.");
        }
        publish(step, destination, scratch -> Files.copy(file, scratch, StandardCopyOption.COPY_ATTRIBUTES));
    }

    private void move(StepServices step, Path file, Path destination) throws IOException {
        Path directory = Files.createDirectories(requireNonNull(destination.getParent()));
        if (!Files.exists(destination) && Files.getFileStore(file).equals(Files.getFileStore(directory))) {
            Files.move(file, destination);
        } else {
            copy(step, file, destination);
            Files.delete(file);
        }
    }

    private void archive(StepServices step, Path base) throws IOException {
        Path zipFile =
                Path.of(Settings.required("target", target)).toAbsolutePath().normalize();
        List<Path> members =
                files.stream().filter(file -> !file.equals(zipFile)).toList();
        publish(step, zipFile, scratch -> {
            try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(scratch)))) {
                for (Path file : members) {
                    var entry = new ZipEntry(base.relativize(file).toString().replace(File.separatorChar, '/'));
                    entry.setLastModifiedTime(Files.getLastModifiedTime(file));
                    zip.putNextEntry(entry);
                    Files.copy(file, zip);
                }
            }
        });
        step.addWritten(members.size());
    }

    private interface Filling {
        void fill(Path scratch) throws IOException;
    }

    private void publish(StepServices step, Path name, Filling content) throws IOException {
        var spool = new Spool(name, step.instanceId(), step.stepExecutionId());
        Files.createDirectories(spool.directory());
        try {
            spool.deleteEarlier(null);
            content.fill(spool.scratch());
            step.checkOwnership();
            Target.place(spool.scratch(), name, Settings.flag("overwrite", overwrite));
        } finally {
            spool.deleteOwn();
        }
    }
}
