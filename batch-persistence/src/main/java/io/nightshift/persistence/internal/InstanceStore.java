package io.nightshift.persistence.internal;

import io.nightshift.spi.InputFingerprint;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads job instances. */
public final class InstanceStore {
    private final Sessions sessions;

    InstanceStore(Sessions sessions) {
        this.sessions = sessions;
    }

    public Optional<StoredInstance> find(long id) {
        return sessions.entities(
                entities -> entities.find(JobInstanceEntity.class, id).map(JobInstanceEntity::stored));
    }

    static void setRestartPoint(Session session, long id, @Nullable String element) {
        session.execute(
                "update " + session.table("batch_job_instance") + " set restart_on = ?2 where id = ?1", id, element);
    }

    public int count(String jobName) {
        return sessions.read(session -> ((Number) session.rows(
                                "select count(*), 0 from " + session.table("batch_job_instance")
                                        + " where job_name = ?1",
                                jobName)
                        .get(0)[0])
                .intValue());
    }

    /** A page of the job's instance ids, newest first. */
    public List<Long> ids(String jobName, int start, int count) {
        return sessions.read(session -> session
                .rows(
                        "select id, 0 from " + session.table("batch_job_instance") + " where "
                                + ExecutionFilter.NEWEST_OF_JOB + " limit ?2 offset ?3",
                        jobName,
                        count,
                        start)
                .stream()
                .map(row -> ((Number) row[0]).longValue())
                .toList());
    }

    /** The name of each job that has run, by the id of its newest instance. */
    public Map<Long, String> newestByJob() {
        // Leaps from each name to the one before it in the index, where grouping would read every instance.
        String last = "(select id from %1$s %2$s order by job_name desc, id desc limit 1)";
        String table = sessions.database().table("batch_job_instance");
        String sql = "with recursive newest(id, job_name) as (select id, job_name from " + table + " where id = "
                + last.formatted(table, "") + " union all select other.id, other.job_name from newest join " + table
                + " other on other.id = " + last.formatted(table, "where job_name < newest.job_name")
                + ") select id, job_name from newest";
        return sessions.read(session -> session.rows(sql).stream()
                .collect(Collectors.toMap(row -> Columns.number(row[0]), row -> (String) row[1])));
    }

    /** The files that the instance has read to their end, as they were then, each with the last step that did. */
    public Map<InputFingerprint, String> inputs(long instanceId) {
        return sessions.read(session -> {
            var inputs = new LinkedHashMap<InputFingerprint, String>();
            for (Object[] row : session.rows(
                    "select path, size, crc32c, step_name from " + session.table("batch_input")
                            + " where instance_id = ?1 order by path",
                    instanceId)) {
                inputs.put(
                        new InputFingerprint(
                                Path.of((String) row[0]), ((Number) row[1]).longValue(), ((Number) row[2]).longValue()),
                        (String) row[3]);
            }
            return inputs;
        });
    }
}
