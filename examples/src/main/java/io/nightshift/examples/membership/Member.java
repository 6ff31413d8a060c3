package io.nightshift.examples.membership;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.LocalDate;

/** A member, as far as the status job needs one. */
@Entity
@Table(name = "member")
public class Member {

    /** Where a member stands. */
    public enum Status {
        ACTIVE,
        DORMANT,
        WITHDRAWN
    }

    @Id
    private long id;

    @Enumerated(EnumType.STRING)
    private Status status;

    @Column(name = "status_since")
    private LocalDate statusSince;

    @Column(name = "last_visit")
    private LocalDate lastVisit;

    /** Keeps the night's job from undoing a change that the shop makes meanwhile. */
    @Version
    @SuppressWarnings("unused")
    private long version;

    protected Member() {}

    public long id() {
        return id;
    }

    public Status status() {
        return status;
    }

    public LocalDate statusSince() {
        return statusSince;
    }

    public LocalDate lastVisit() {
        return lastVisit;
    }

    public void changeStatus(Status next, LocalDate date) {
        status = next;
        statusSince = date;
    }
}
