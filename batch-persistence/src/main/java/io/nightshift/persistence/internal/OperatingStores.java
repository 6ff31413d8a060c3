package io.nightshift.persistence.internal;

/** The stores that only unattended operation needs. */
public final class OperatingStores {
    private final Sessions sessions;

    OperatingStores(Sessions sessions) {
        this.sessions = sessions;
    }

    public FiringStore firings() {
        return new FiringStore(sessions);
    }

    public CursorStore cursors() {
        return new CursorStore(sessions);
    }

    public NoticeStore notices() {
        return new NoticeStore(sessions);
    }

    public LogStore logs() {
        return new LogStore(sessions);
    }

    public PurgeStore purges() {
        return new PurgeStore(sessions);
    }

    public Standings standings() {
        return new Standings(sessions);
    }
}
