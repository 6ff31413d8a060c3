package io.nightshift.runtime.internal.schedule;

import io.nightshift.persistence.internal.OperatingStores;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;

/** A schedule or trigger: something that makes firings. Looking twice, or in two processes, makes each only once. */
interface Source {
    Plan plan();

    /** When it fires, for people to read. */
    String rule();

    /** Whether its firings may have a variable of that name. */
    boolean provides(String variable);

    /** Records the firings that have come due. Called by one thread at a time. */
    void look(OperatingStores stores, Instant now) throws IOException, SQLException;
}
