package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.JobExplorer;
import io.nightshift.launcher.internal.output.Safe;
import io.nightshift.launcher.internal.output.Terminal;
import io.nightshift.se.Nightshift;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one invocation works with. The runtime boots at first use. */
final class Session implements AutoCloseable {
    private static final String SQLITE = "jdbc:sqlite:";

    final CommonOptions options;
    final Terminal terminal;
    final StopRequest stopRequest;
    private final List<String> arguments;
    private @Nullable Nightshift runtime;

    Session(CommonOptions options, Terminal terminal, StopRequest stopRequest, List<String> arguments) {
        this.options = options;
        this.terminal = terminal;
        this.stopRequest = stopRequest;
        this.arguments = arguments;
    }

    Nightshift runtime() {
        if (runtime == null) {
            var builder = Nightshift.builder().stopOnShutdown(false);
            if (options.config != null) {
                builder.configFile(options.config);
            }
            if (options.profile != null) {
                builder.profile(options.profile);
            }
            if (options.database != null) {
                builder.database(options.database);
            }
            options.applications.forEach(builder::application);
            runtime = builder.start();
        }
        return runtime;
    }

    String database() {
        return runtime().operations().database();
    }

    /** Whether there is anything to read. Opening a missing SQLite file would create it. */
    boolean repositoryExists() {
        String url = database();
        return !url.startsWith(SQLITE)
                || Files.exists(Path.of(url.substring(SQLITE.length()).split("\\?", 2)[0]));
    }

    /** For one execution and its rejects. The runtime's own would start Hibernate, which only a listing needs. */
    JobExplorer explorer() {
        return runtime().controlRoom().explorer();
    }

    /** The execution of that id, or else an {@link InvalidRequestException}. */
    ExecutionSummary execution(long id) {
        if (!repositoryExists()) {
            throw new InvalidRequestException("There is no execution " + id + ": the database " + database()
                    + " does not exist. Name the right one with --db.");
        }
        return explorer()
                .execution(id)
                .orElseThrow(() -> new InvalidRequestException("There is no execution " + id + " in " + database()
                        + ". To list them: " + command("executions")));
    }

    /** Prints the command's one answer, in the form that was asked for. */
    void answer(Supplier<Object> json, Supplier<String> text) {
        if (options.json) {
            terminal.json(json.get());
        } else {
            terminal.result(text.get());
        }
    }

    /** A command to suggest, on the same repository as this one. */
    String command(Object... words) {
        return commandLine(Stream.concat(Stream.of(words).map(Object::toString), options.asArguments().stream()));
    }

    String restartCommand(long executionId, List<String> assignments) {
        return command(Stream.concat(Stream.of("restart", executionId), assignments.stream())
                .toArray());
    }

    /** This command, as it can be typed again, with parameters added or replaced. */
    String sameCommand(List<String> assignments) {
        List<String> names = assignments.stream()
                .map(word -> word.substring(0, word.indexOf('=') + 1))
                .toList();
        return commandLine(Stream.concat(
                arguments.stream().filter(word -> names.stream().noneMatch(word::startsWith)), assignments.stream()));
    }

    @Override
    public void close() {
        if (runtime != null) {
            runtime.close();
        }
    }

    private static String commandLine(Stream<String> words) {
        return Safe.line(Stream.concat(Stream.of(System.getProperty("launcher.command", "nightshift")), words)
                .map(Safe::shellWord)
                .collect(Collectors.joining(" ")));
    }
}
