package io.nightshift.verification.app;

import jakarta.batch.runtime.BatchRuntime;
import java.util.Arrays;
import java.util.Properties;

/** A plain {@code main} with no set-up: starts a job through {@code JobOperator} and returns without waiting. */
public final class OperatorMain {
    private OperatorMain() {}

    /** The arguments are the job's name, then {@code name=value} pairs. */
    public static void main(String[] args) {
        var parameters = new Properties();
        Arrays.stream(args)
                .skip(1)
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> parameters.setProperty(pair[0], pair[1]));
        BatchRuntime.getJobOperator().start(args[0], parameters);
    }
}
