package io.nightshift.persistence.internal;

import java.time.Instant;
import java.util.List;

/** The webhook's outbox. A notice's name makes it one, however many processes see its cause. */
public final class NoticeStore {
    private final Sessions sessions;

    NoticeStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /** A notice that has not been delivered. */
    public record Notice(String name, String body, int attempts) {}

    public void add(String name, String body, Instant now) {
        sessions.update(session -> session.execute(
                "insert into " + session.table("batch_notice")
                        + " (name, body, attempts, created_at, due_at) values (?1, ?2, 0, ?3, ?3) on conflict do nothing",
                name,
                body,
                now));
    }

    /** The notices that are due for an attempt, oldest first. */
    public List<Notice> due(Instant now, int limit) {
        return sessions.read(session -> session
                .rows(
                        "select name, body, attempts from " + session.table("batch_notice")
                                + " where due_at <= ?1 order by created_at, name limit ?2",
                        now,
                        limit)
                .stream()
                .map(row -> new Notice((String) row[0], (String) row[1], (int) Columns.number(row[2])))
                .toList());
    }

    /** Takes this attempt, and sets the time of the next. Returns false if another process has taken it. */
    public boolean claim(Notice notice, Instant retryAt) {
        return sessions.write(session -> session.execute(
                        "update " + session.table("batch_notice")
                                + " set attempts = attempts + 1, due_at = ?3 where name = ?1 and attempts = ?2 and due_at is not null",
                        notice.name(),
                        notice.attempts(),
                        retryAt)
                == 1);
    }

    /** Makes no further attempt. */
    public void close(Notice notice) {
        sessions.update(session -> session.execute(
                "update " + session.table("batch_notice") + " set due_at = null where name = ?1", notice.name()));
    }

    void forget(Instant before) {
        sessions.update(session -> session.execute(
                "delete from " + session.table("batch_notice") + " where due_at is null and created_at < ?1", before));
    }
}
