package io.nightshift.jobs.tasklet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.annotation.PreDestroy;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program, without a shell. In job XML: {@code commandTasklet}.
 *
 * <p>An exit code other than 0 fails the step, and so does the time-out. The program and its children are killed then,
 * and when the job is stopped. It runs at least once: a restart after a crash runs it again.
 */
public final class CommandTasklet implements Tasklet {
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"(?!\\S)|'([^']*)'(?!\\S)|\\S+");
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{([A-Za-z][\\w.-]*)}");
    private static final int OUTPUT_SHOWN = 2000;
    private static final int POLL_MILLIS = 100;
    // A long command spans several calls, so that no transaction outlives its time limit.
    private static final int POLLS_PER_CALL = 100;

    @Inject
    @BatchProperty
    @Nullable
    String command;

    @Inject
    @BatchProperty
    @Nullable
    String directory;

    @Inject
    @BatchProperty
    String timeout = "1h";

    private List<String> arguments = List.of();
    private @Nullable Running running;

    private record Running(Process process, String program, Path output, long startNanos) {}

    /** For job XML. */
    public CommandTasklet() {}

    /** The program and its arguments, each exactly as given. */
    public static CommandTasklet of(String... command) {
        var tasklet = new CommandTasklet();
        tasklet.arguments = List.of(command);
        return tasklet;
    }

    public CommandTasklet directory(Path workingDirectory) {
        directory = workingDirectory.toString();
        return this;
    }

    /** Default: one hour. */
    public CommandTasklet timeout(Duration limit) {
        timeout = limit.toMillis() + "ms";
        return this;
    }

    @Override
    public RepeatStatus execute(StepContribution contribution) throws IOException, InterruptedException {
        StepServices step = StepServices.current();
        Duration limit = Settings.duration("timeout", timeout);
        step.onUndo(this::kill);
        Running now = running != null ? running : start(step);
        running = now;
        for (int poll = 0; !now.process().waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS); poll++) {
            if (System.nanoTime() - now.startNanos() > limit.toNanos()) {
                throw failure(now, "was killed after its timeout of " + timeout);
            } else if (step.isStopping()) {
                kill();
                return RepeatStatus.CONTINUABLE;
            } else if (poll == POLLS_PER_CALL) {
                return RepeatStatus.CONTINUABLE;
            }
        }
        if (now.process().exitValue() != 0) {
            throw failure(now, "ended with exit code " + now.process().exitValue());
        }
        String output = tail(now.output());
        if (!output.isEmpty()) {
            System.getLogger(CommandTasklet.class.getName())
                    .log(System.Logger.Level.INFO, now.program() + ": " + output);
        }
        kill();
        return RepeatStatus.FINISHED;
    }

    /** Ends the program if it still runs. */
    @PreDestroy
    void kill() {
        Running now = running;
        running = null;
        if (now != null) {
            List<ProcessHandle> children = now.process().descendants().toList();
            now.process().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            now.output().toFile().delete();
        }
    }

    private Running start(StepServices step) throws IOException {
        List<String> words = arguments.isEmpty() ? words(step, Settings.required("command", command)) : arguments;
        step.checkOwnership();
        Path output = Files.createTempFile("nightshift", ".out");
        try {
            Process process = new ProcessBuilder(words)
                    .directory(directory == null ? null : new File(directory))
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            process.getOutputStream().close();
            return new Running(process, words.get(0), output, System.nanoTime());
        } catch (IOException e) {
            Files.delete(output);
            throw new NightshiftException(e.getMessage() + ". Check the command and its directory.", e);
        }
    }

    /** Splits first and fills in placeholders after, so that a value can never become a further argument. */
    private static List<String> words(StepServices step, String line) {
        if (line.isBlank()) {
            throw Settings.invalid("command", "a program and its arguments", line);
        }
        Function<String, @Nullable Object> values = new QueryParameters().resolve(step, null);
        return WORD.matcher(line)
                .results()
                .map(word -> requireNonNullElse(word.group(1), requireNonNullElse(word.group(2), word.group())))
                .map(word -> PLACEHOLDER
                        .matcher(word)
                        .replaceAll(name -> Matcher.quoteReplacement(String.valueOf(values.apply(name.group(1))))))
                .toList();
    }

    private NightshiftException failure(Running now, String what) throws IOException {
        String output = tail(now.output());
        kill();
        return new NightshiftException("The command " + now.program() + " " + what + "."
                + (output.isEmpty() ? "" : " Its output ends:\n" + output));
    }

    private static String tail(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - OUTPUT_SHOWN));
            return new String(in.readNBytes(OUTPUT_SHOWN), UTF_8).strip();
        }
    }
}
