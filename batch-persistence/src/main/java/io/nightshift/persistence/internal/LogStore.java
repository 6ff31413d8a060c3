package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.operations.LogLine;
import java.util.List;

/** Keeps what jobs log. */
public final class LogStore {
    private static final int LONGEST_MESSAGE = 8_000;

    private final Sessions sessions;

    LogStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /** Stores the lines under new ids. */
    public void append(long executionId, List<LogLine> lines) {
        sessions.update(session -> lines.forEach(line -> session.execute(
                "insert into " + session.table("batch_log")
                        + " (execution_id, logged_at, level, step_name, message) values (?1, ?2, ?3, ?4, ?5)",
                executionId,
                line.time(),
                line.level(),
                requireNonNullElse(line.step(), ""),
                session.text().of(line.message(), LONGEST_MESSAGE))));
    }

    public List<LogLine> page(long executionId, long afterId, int limit) {
        return sessions.read(session -> session
                .rows(
                        "select id, logged_at, level, step_name, message from " + session.table("batch_log")
                                + " where execution_id = ?1 and id > ?2 order by id limit ?3",
                        executionId,
                        afterId,
                        limit)
                .stream()
                .map(row -> new LogLine(
                        Columns.number(row[0]),
                        Columns.instant(row[1]),
                        (String) row[2],
                        row[3].equals("") ? null : (String) row[3],
                        (String) row[4]))
                .toList());
    }
}
