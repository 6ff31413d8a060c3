package io.nightshift.launcher.internal.command;

import io.nightshift.spi.Names;
import java.util.List;
import picocli.CommandLine;

/** Builds the parser. */
final class Grammar {
    static final List<String> COMMANDS = List.of(
            "run",
            "restart",
            "stop",
            "abandon",
            "show",
            "executions",
            "rejects",
            "jobs",
            "validate",
            "serve",
            "worker",
            "schedules",
            "backfill",
            "purge",
            "completion",
            "help");

    private Grammar() {}

    /** Every command, for help and completion. */
    static CommandLine whole() {
        return covering(COMMANDS, new CommonOptions());
    }

    /** Only the commands that these arguments mention, because each costs start-up time. */
    static CommandLine covering(List<String> arguments, CommonOptions options) {
        var parser = new CommandLine(options);
        for (String name : COMMANDS) {
            if (arguments.contains(name)) {
                parser.addSubcommand(name, create(name));
            }
        }
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setAllowSubcommandsAsOptionParameters(true);
    }

    static String unknownCommand(String name) {
        return "Unknown command '" + name + "'." + Names.hint(name, COMMANDS);
    }

    private static Action create(String name) {
        return switch (name) {
            case "run" -> new RunCommand();
            case "restart" -> new RestartCommand();
            case "stop" -> new StopCommand();
            case "abandon" -> new AbandonCommand();
            case "show" -> new ShowCommand();
            case "executions" -> new ExecutionsCommand();
            case "rejects" -> new RejectsCommand();
            case "jobs" -> new JobsCommand();
            case "validate" -> new ValidateCommand();
            case "serve" -> new ServeCommand();
            case "worker" -> new WorkerCommand();
            case "schedules" -> new SchedulesCommand();
            case "backfill" -> new BackfillCommand();
            case "purge" -> new PurgeCommand();
            case "completion" -> new CompletionCommand();
            case "help" -> new HelpCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
