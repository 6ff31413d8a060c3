package io.nightshift.launcher.internal.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top command, whose options may stand before or after any command. */
@Command(
        name = "nightshift",
        description = "Runs batch jobs exactly once. After a failure, a stop or a crash, the same command resumes.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Completed",
            "1:Failed",
            "2:Bad usage, parameter or job definition",
            "3:Already complete",
            "4:Already running",
            "5:Stopped"
        },
        footer = {
            "  nightshift jobs",
            "  nightshift run import-csv input=members.csv table=member create=true",
            "  nightshift executions --status failed",
            "  nightshift help run"
        })
final class CommonOptions {
    @Option(
            names = "--db",
            paramLabel = "JDBC_URL",
            scope = ScopeType.INHERIT,
            order = 10,
            description = "The database (NIGHTSHIFT_DB). Default: the SQLite file nightshift.db.")
    @Nullable
    String database;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            order = 12,
            description = "The settings file. Default: nightshift.properties, if it exists.")
    @Nullable
    Path config;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            order = 13,
            description = "A profile of the settings file.")
    @Nullable
    String profile;

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            order = 14,
            description = "Prints exactly one JSON value on standard output.")
    boolean json;

    @Option(
            names = {"-v", "--verbose"},
            scope = ScopeType.INHERIT,
            order = 15,
            description = "Shows stack traces and the libraries' logs.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 16,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            order = 17,
            description = "Shows the version.")
    boolean version;

    final List<Path> applications = new ArrayList<>();

    /** picocli starts a new list after the command's name, and passes the list so far with each value. */
    @Option(
            names = "--app",
            paramLabel = "JAR|DIR",
            scope = ScopeType.INHERIT,
            order = 11,
            description = "An application with jobs of its own, or a library that it needs. Repeatable.")
    void addApplications(List<Path> paths) {
        paths.stream().filter(path -> !applications.contains(path)).forEach(applications::add);
    }

    /** The options that another command needs to reach the same repository and jobs. */
    List<String> asArguments() {
        var arguments = new ArrayList<String>();
        add(arguments, "--db", database);
        add(arguments, "--config", config);
        add(arguments, "--profile", profile);
        applications.forEach(application -> add(arguments, "--app", application));
        return arguments;
    }

    private static void add(List<String> arguments, String option, @Nullable Object value) {
        if (value != null) {
            arguments.add(option);
            arguments.add(value.toString());
        }
    }
}
