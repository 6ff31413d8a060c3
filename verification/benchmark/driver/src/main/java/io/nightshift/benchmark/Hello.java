package io.nightshift.benchmark;

import java.util.List;

/** A cold process that runs a job which only prints. Nightshift's job has two steps, and the peers' one. */
record Hello(Checkout checkout) implements Workload {
    @Override
    public String title() {
        return "hello";
    }

    @Override
    public List<Contender> contenders() {
        var withJpa = new SpringContender(checkout, true, "hello");
        var plain = new SpringContender(checkout, false, "hello");
        List<String> once = List.of("launches", "1");
        return List.of(
                new NightshiftContender(checkout, "hello"),
                withJpa,
                withJpa.withSameFlags(),
                plain,
                plain.withSameFlags(),
                new JberetContender(checkout, once),
                new FloorContender(checkout, once));
    }

    @Override
    public void prepare(Database database) {}

    @Override
    public void verify(Database database, String output) {
        if (!output.contains("Hello")) {
            throw new IllegalStateException("The greeting is missing from:\n" + output);
        }
    }
}
