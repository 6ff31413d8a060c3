package io.nightshift.verification.server.ledger;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A number that a run has stored. The table has no unique key, so a doubled row shows. */
@Entity
@Table(name = "entry")
public class Entry {
    @Id
    String id;

    String run;
    long n;

    public long getN() {
        return n;
    }

    protected Entry() {}

    Entry(String run, long n) {
        this.id = run + "/" + n;
        this.run = run;
        this.n = n;
    }
}
