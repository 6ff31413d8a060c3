package com.example.ledger;

import jakarta.batch.runtime.BatchRuntime;
import java.util.Properties;

/** Starts the job, which keeps the JVM alive until it has ended. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        var parameters = new Properties();
        parameters.setProperty("last", args[0]);
        System.out.println("Execution " + BatchRuntime.getJobOperator().start("post-entries", parameters));
    }
}
