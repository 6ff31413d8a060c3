package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Logs;
import io.nightshift.launcher.internal.output.Safe;
import io.nightshift.launcher.internal.output.Terminal;
import io.nightshift.spi.Names;
import io.nightshift.spi.Passwords;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments, runs the command, and turns whatever goes wrong into a message and an exit code. */
public final class Commands {
    private static final char UNDECODABLE = '\ufffd';

    private final CommonOptions options = new CommonOptions();
    private final Terminal terminal;
    private final StopRequest stopRequest;
    private final List<String> arguments;

    private Commands(Terminal terminal, StopRequest stopRequest, List<String> arguments) {
        this.terminal = terminal;
        this.stopRequest = stopRequest;
        this.arguments = arguments;
    }

    /** Runs one command line, and returns its exit code. */
    public static int execute(Terminal terminal, StopRequest stopRequest, String... arguments) {
        return new Commands(terminal, stopRequest, List.of(arguments)).execute();
    }

    private int execute() {
        ParseResult parsed;
        try {
            parsed = Grammar.covering(arguments, options).parseArgs(arguments.toArray(String[]::new));
        } catch (ParameterException e) {
            // Parsing may have ended before it reached this option.
            options.json = arguments.contains("--json");
            return fail(Exit.BAD_REQUEST, usageError(e));
        }
        Logs.install(terminal, options.verbose);
        terminal.captureSystemStreams(options.json);
        var session = new Session(options, terminal, stopRequest, arguments);
        try {
            return run(action(parsed), session);
        } finally {
            close(session);
        }
    }

    private Action action(ParseResult parsed) {
        ParseResult command = parsed.subcommand();
        if (options.version) {
            return HelpCommand::version;
        }
        if (command == null) {
            return options.help ? new HelpCommand() : HelpCommand::missingCommand;
        }
        return parsed.isUsageHelpRequested() || command.isUsageHelpRequested()
                ? HelpCommand.about(command.commandSpec().name())
                : (Action) command.commandSpec().userObject();
    }

    private int run(Action action, Session session) {
        boolean launches = action.runsJobs();
        if (!launches) {
            stopRequest.exitOnSignal();
        }
        try {
            refuseUndecodedArguments();
            int exitCode = action.run(session);
            if (terminal.resultsAreLost() && !launches) {
                terminal.message("Cannot write to standard output.");
                return Exit.FAILED;
            }
            return exitCode;
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            if (options.verbose) {
                terminal.message(Logs.stackTrace(e));
            }
            return fail(
                    e instanceof InvalidRequestException ? Exit.BAD_REQUEST : Exit.FAILED,
                    e instanceof NightshiftException
                            ? String.valueOf(e.getMessage())
                            : "Unexpected " + e + (options.verbose ? "" : "\nAdd --verbose for the stack trace."));
        }
    }

    /** The answer has been printed and the execution recorded, so a failure here changes neither. */
    private void close(Session session) {
        try {
            session.close();
        } catch (RuntimeException e) {
            terminal.message("WARNING: could not shut down cleanly: " + (options.verbose ? Logs.stackTrace(e) : e));
        }
    }

    /** The JVM decodes arguments by the locale, and a value that it has spoilt must not reach a job. */
    private void refuseUndecodedArguments() {
        for (String argument : arguments) {
            if (argument.indexOf(UNDECODABLE) >= 0) {
                throw new InvalidRequestException("The argument '" + Passwords.maskArgument(argument)
                        + "' is not text in the locale's encoding, " + System.getProperty("native.encoding")
                        + ". For UTF-8, set LC_ALL=C.UTF-8.");
            }
        }
    }

    private String usageError(ParameterException e) {
        CommandLine command = e.getCommandLine();
        String message = Objects.toString(e.getMessage());
        if (e instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (word.startsWith("-")) {
                String option = word.split("=", 2)[0];
                var known = command.getCommandSpec().optionsMap().keySet();
                message = "Unknown option '" + option + "'." + Names.hint(option, known);
            } else if (command.getParent() == null) {
                message = Grammar.unknownCommand(word);
            }
        }
        for (String argument : arguments) {
            message = message.replace(argument, Passwords.maskArgument(argument));
        }
        return Safe.line(message) + "\nSee '" + command.getCommandSpec().qualifiedName() + " --help'.";
    }

    private int fail(int exitCode, String message) {
        terminal.message(message);
        if (options.json) {
            terminal.json(new Json().with("error", message).with("exitCode", exitCode));
        }
        return exitCode;
    }
}
