package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.launcher.internal.output.Json;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Explains a command.", footer = "  nightshift help restart")
final class HelpCommand implements Action {
    @Parameters(paramLabel = "COMMAND", arity = "0..1", description = "The command to explain.")
    private @Nullable String command;

    static HelpCommand about(String command) {
        var help = new HelpCommand();
        help.command = command;
        return help;
    }

    static int version(Session session) {
        String version = Objects.toString(HelpCommand.class.getPackage().getImplementationVersion(), "(unpackaged)");
        session.answer(() -> new Json().with("version", version), () -> "Nightshift " + version);
        return Exit.OK;
    }

    static int missingCommand(Session session) {
        session.terminal.message(usage(Grammar.whole()) + "\n");
        throw new InvalidRequestException("Name a command.");
    }

    @Override
    public int run(Session session) {
        CommandLine all = Grammar.whole();
        CommandLine subject = command == null ? all : all.getSubcommands().get(command);
        if (subject == null) {
            throw new InvalidRequestException(Grammar.unknownCommand(Objects.toString(command)));
        }
        String usage = usage(subject);
        session.answer(() -> new Json().with("help", usage), () -> usage);
        return Exit.OK;
    }

    private static String usage(CommandLine subject) {
        subject.getCommandSpec()
                .usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n");
        return subject.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }
}
