package io.nightshift.benchmark;

import java.sql.SQLException;
import java.util.List;

/** Nightshift as users run it: through the script, with default settings. */
record NightshiftContender(Checkout checkout, String job, List<String> parameters) implements Contender {
    @Override
    public String name() {
        return "Nightshift";
    }

    @Override
    public ProcessBuilder process(Database database, int round) {
        var process = new ProcessBuilder(checkout.script().toString(), "run", job, "--next", "--db", database.url());
        process.command().addAll(parameters);
        process.environment().keySet().removeIf(name -> name.startsWith("NIGHTSHIFT_"));
        process.environment().put("JAVA_HOME", checkout.javaHome());
        if (round == 0) {
            process.environment().put("NIGHTSHIFT_CDS", "wait");
        }
        return process;
    }

    @Override
    public boolean recorded(Database database, int round) throws SQLException {
        return database.completedExecutions("nightshift") == round + 1;
    }
}
