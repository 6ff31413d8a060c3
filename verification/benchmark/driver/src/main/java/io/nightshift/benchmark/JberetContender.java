package io.nightshift.benchmark;

import java.util.List;

/** JBeret, the Jakarta Batch runtime of WildFly, with its JDBC repository. */
record JberetContender(Checkout checkout, List<String> arguments) implements Contender {
    @Override
    public String name() {
        return "JBeret";
    }

    @Override
    public ProcessBuilder process(Database database, int round) {
        ProcessBuilder process = checkout.peer("jberet", List.of(database.url()));
        process.command().addAll(arguments);
        return process;
    }

    @Override
    public String completedExecutions() {
        return "select text 'job', createtime, endtime from job_execution where batchstatus = 'COMPLETED'";
    }
}
