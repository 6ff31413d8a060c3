package io.nightshift.persistence.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.operations.Firing;
import jakarta.batch.runtime.BatchStatus;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The queue and the record of firings. A schedule's name and a key make a firing, which is recorded once. */
public final class FiringStore {
    /** The condition that the index of open firings answers. */
    static final String OPEN = "state in ('WAITING', 'STARTED')";

    private static final int LONGEST_NOTE = 4_000;

    private final Sessions sessions;

    FiringStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /** Records those that are not yet recorded. */
    public void add(List<StoredFiring.New> firings) {
        write(firings, "do nothing");
    }

    /** As {@link #add}, and queues again those that never ran because they were skipped or refused. */
    public void requeue(List<StoredFiring.New> firings) {
        write(
                firings,
                "do update set state = 'WAITING', note = null, version = batch_firing.version + 1"
                        + " where batch_firing.state in ('SKIPPED', 'REFUSED') and batch_firing.instance_id is null");
    }

    private void write(List<StoredFiring.New> firings, String onConflict) {
        if (firings.isEmpty()) {
            return;
        }
        sessions.update(session -> firings.forEach(firing -> {
            Instant deadline = firing.deadline();
            session.execute(
                    "insert into " + session.table("batch_firing")
                            + " (schedule, firing_key, job_name, due_at, variables, state, note, instance_id, deadline_at, awaited)"
                            + " values (?1, ?2, ?3, ?4, ?5, ?6, nullif(?7, ''), nullif(?8, 0), ?9, ?10) on conflict (schedule, firing_key) "
                            + onConflict,
                    firing.schedule(),
                    firing.key(),
                    firing.job(),
                    firing.dueAt(),
                    encode(firing.variables()),
                    firing.state().name(),
                    requireNonNullElse(firing.note(), ""),
                    requireNonNullElse(firing.instanceId(), 0L),
                    requireNonNullElse(deadline, firing.dueAt()),
                    deadline != null);
        }));
    }

    /** Those that wait or run, oldest first. */
    public List<StoredFiring> open() {
        return where(OPEN + " order by due_at, firing.id");
    }

    /** Those whose deadline has passed and has not been judged. */
    public List<StoredFiring> pastDeadline(Instant now) {
        return where("awaited and deadline_at <= ?1 order by firing.id", now);
    }

    public List<StoredFiring> between(String schedule, Instant from, Instant to) {
        return where("schedule = ?1 and due_at between ?2 and ?3 order by due_at", schedule, from, to);
    }

    public List<StoredFiring> page(@Nullable String schedule, Firing.@Nullable State state, long beforeId, int limit) {
        String rest = (state == null ? "" : " and state = '" + state + "'") + " order by firing.id desc limit ?2";
        return schedule == null
                ? where("firing.id < ?1" + rest, beforeId, limit)
                : where("firing.id < ?1 and schedule = ?3" + rest, beforeId, limit, schedule);
    }

    /**
     * Within a launch, locks the firing if it is still as it was read.
     *
     * @param alone whether it may start only while no other firing of its schedule runs
     */
    public boolean lock(LaunchTransaction launch, StoredFiring firing, boolean alone) {
        Session session = launch.session();
        String from = "select id, 0 from " + session.table("batch_firing");
        launch.lockJob("schedule:" + firing.shown().schedule());
        return !session.rows(
                                from + " where id = ?1 and version = ?2"
                                        + session.database().locking(true),
                                firing.shown().id(),
                                firing.version())
                        .isEmpty()
                && (!alone
                        || session.rows(
                                        from + " where schedule = ?1 and state = 'STARTED' and " + OPEN,
                                        firing.shown().schedule())
                                .isEmpty());
    }

    /** Ties the locked firing to its instance, in the transaction that records the execution. */
    public void started(LaunchTransaction launch, StoredFiring firing, long instanceId, Instant now) {
        Session session = launch.session();
        session.execute(
                "update " + session.table("batch_firing")
                        + " set state = 'STARTED', instance_id = ?2, started_at = coalesce(started_at, ?3), resumes = resumes + ?4, note = null, version = version + 1 where id = ?1",
                firing.shown().id(),
                instanceId,
                now,
                firing.interruption() == Interruption.CRASH ? 1 : 0);
    }

    /**
     * Closes the firing, unless it has changed since it was read.
     *
     * @param instanceId the instance that turned out to have done its work, or 0
     */
    public void close(StoredFiring firing, Firing.State state, String note, long instanceId) {
        sessions.update(session -> session.execute(
                "update " + session.table("batch_firing")
                        + " set state = ?3, note = nullif(?4, ''), instance_id = coalesce(nullif(?5, 0), instance_id), version = version + 1 where id = ?1 and version = ?2",
                firing.shown().id(),
                firing.version(),
                state.name(),
                session.text().of(note, LONGEST_NOTE),
                instanceId));
    }

    /** Says why it waits. */
    public void explain(StoredFiring firing, String note) {
        if (!note.equals(firing.shown().note())) {
            sessions.update(session -> session.execute(
                    "update " + session.table("batch_firing") + " set note = ?3 where id = ?1 and version = ?2",
                    firing.shown().id(),
                    firing.version(),
                    session.text().of(note, LONGEST_NOTE)));
        }
    }

    public void judgeDeadline(StoredFiring firing, boolean late) {
        sessions.update(session -> session.execute(
                "update " + session.table("batch_firing") + " set awaited = false, late = ?2 where id = ?1 and awaited",
                firing.shown().id(),
                late));
    }

    private List<StoredFiring> where(String condition, Object... arguments) {
        return sessions.read(session -> {
            String executions = session.table("batch_job_execution");
            return session
                    .rows(
                            "select firing.id, schedule, firing.job_name, due_at, state, latest.id as execution_id, coalesce(latest.status, instance.purged_status, ''),"
                                    + " resumes, late, note, firing_key, variables, version, firing.started_at, latest.ended_at, latest.interruption from "
                                    + session.table("batch_firing") + " firing left join "
                                    + session.table("batch_job_instance")
                                    + " instance on instance.id = firing.instance_id left join " + executions
                                    + " latest on latest.id = (select max(id) from " + executions
                                    + " where instance_id = firing.instance_id and " + Standings.NOT_NOOP + ") where "
                                    + condition,
                            arguments)
                    .stream()
                    .map(FiringStore::firing)
                    .toList();
        });
    }

    private static StoredFiring firing(Object[] row) {
        var shown = new Firing(
                Columns.number(row[0]),
                (String) row[1],
                (String) row[2],
                Columns.instant(row[3]),
                Firing.State.valueOf((String) row[4]),
                Columns.numberOrNull(row[5]),
                row[6].equals("") ? null : BatchStatus.valueOf((String) row[6]),
                (int) Columns.number(row[7]),
                Columns.truth(row[8]),
                (String) row[9]);
        return new StoredFiring(
                shown,
                (String) row[10],
                decode((String) row[11]),
                Columns.number(row[12]),
                Columns.instantOrNull(row[13]),
                row[5] != null && row[14] == null,
                row[15] == null ? null : Interruption.valueOf((String) row[15]));
    }

    /** As a URL's query, which any database encoding can hold. */
    private static String encode(Map<String, String> variables) {
        return variables.entrySet().stream()
                .map(variable -> URLEncoder.encode(variable.getKey(), UTF_8) + "="
                        + URLEncoder.encode(variable.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    private static Map<String, String> decode(String text) {
        return text.isEmpty()
                ? Map.of()
                : Arrays.stream(text.split("&", -1))
                        .map(variable -> variable.split("=", 2))
                        .collect(Collectors.toMap(
                                variable -> URLDecoder.decode(variable[0], UTF_8),
                                variable -> URLDecoder.decode(variable[1], UTF_8)));
    }
}
