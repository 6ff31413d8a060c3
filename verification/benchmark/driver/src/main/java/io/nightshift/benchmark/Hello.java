package io.nightshift.benchmark;

import java.util.ArrayList;
import java.util.List;

/** A cold process that runs a job which only prints. Nightshift's job has two steps, and the peers' one. */
record Hello(Checkout checkout) implements Workload {
    @Override
    public String title() {
        return "hello";
    }

    @Override
    public List<Contender> contenders() {
        var contenders = new ArrayList<Contender>();
        contenders.add(new NightshiftContender(checkout, "hello", List.of()));
        SpringContender.both(checkout, true, "hello").forEach(contenders::add);
        SpringContender.both(checkout, false, "hello").forEach(contenders::add);
        contenders.add(new FloorContender(checkout, List.of("hello")));
        return contenders;
    }

    @Override
    public void reset(Database database) {}

    @Override
    public void verify(Database database, String output) {
        if (!output.contains("Hello")) {
            throw new IllegalStateException("The greeting is missing from:\n" + output);
        }
    }
}
