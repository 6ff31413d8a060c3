package io.nightshift.jobs;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** A bean for the method tasklet. */
@ApplicationScoped
@Named("ledger")
public class Ledger {
    private final List<String> closed = new ArrayList<>();

    public String close(LocalDate day, int branch) {
        closed.add(day.getDayOfWeek() + " " + (branch + 1));
        return "CLOSED";
    }

    public List<String> closed() {
        return closed;
    }
}
