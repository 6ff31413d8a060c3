package io.nightshift.benchmark;

import java.util.List;
import java.util.stream.Stream;

/** Nightshift as users run it: through the script, with default settings. */
record NightshiftContender(Checkout checkout, String name, List<String> arguments) implements Contender {
    NightshiftContender(Checkout checkout, String... jobAndParameters) {
        this(checkout, "Nightshift", List.of(jobAndParameters));
    }

    NightshiftContender variant(String label, String parameter) {
        return with(name + ", " + label, parameter);
    }

    NightshiftContender withApplication(String module) {
        return with(name, "--app=" + checkout.peerJar(module));
    }

    @Override
    public ProcessBuilder process(Database database, int round) {
        var process = new ProcessBuilder(checkout.script().toString(), "run", "--next", "--db", database.url());
        process.command().addAll(arguments);
        process.environment().keySet().removeIf(variable -> variable.startsWith("NIGHTSHIFT_"));
        process.environment().put("JAVA_HOME", checkout.javaHome());
        process.environment().put("NIGHTSHIFT_JAVA_OPTS", String.join(" ", checkout.javaOptions()));
        if (round == 0) {
            process.environment().put("NIGHTSHIFT_CDS", "wait");
        }
        return process;
    }

    @Override
    public String completedExecutions() {
        return "select job_name, created_at, ended_at from nightshift.batch_job_execution where exit_code = 'COMPLETED'";
    }

    private NightshiftContender with(String newName, String argument) {
        return new NightshiftContender(
                checkout,
                newName,
                Stream.concat(arguments.stream(), Stream.of(argument)).toList());
    }
}
