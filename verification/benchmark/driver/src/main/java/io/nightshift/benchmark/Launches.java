package io.nightshift.benchmark;

import java.util.List;

/** One process runs a job of one step again and again, each time as a new instance. */
record Launches(Checkout checkout, int executions) implements Workload {
    /** The job from which Nightshift launches the others. It is not counted among them. */
    static final String LAUNCHER = "launcher";

    @Override
    public String title() {
        return "launches (" + executions + ")";
    }

    @Override
    public List<Contender> contenders() {
        String count = "count=" + executions;
        var spring = new SpringContender(checkout, false, "launches", count);
        List<String> arguments = List.of("launches", Integer.toString(executions));
        return List.of(
                new NightshiftContender(checkout, LAUNCHER, count).withApplication("nightshift"),
                spring,
                spring.withSameFlags(),
                new JberetContender(checkout, arguments),
                new FloorContender(checkout, arguments));
    }

    @Override
    public void prepare(Database database) {}

    @Override
    public void verify(Database database, String output) {
        long greetings = output.lines().filter(line -> line.contains("Hello")).count();
        if (greetings != executions) {
            throw new IllegalStateException("Expected " + executions + " greetings, found " + greetings);
        }
    }
}
