package io.nightshift.verification.history;

import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Makes a repository with years of history. Each execution has two steps and a parameter, and one began every five
 * minutes. One in fifty failed and was resumed by the next. The oldest is the only one of {@link #RARE_JOB}, and the
 * others belong to {@link #BUSY_JOB} and nine more.
 */
public final class Seed {
    public static final String BUSY_JOB = "chunk";
    public static final String RARE_JOB = "split";

    private Seed() {}

    /** Returns the new database's URL. */
    public static String repository(Database database, String url, int stepExecutions) throws SQLException {
        try (Nightshift nightshift = open(url)) {
            nightshift.explorer().rejectCount(0);
        }
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("create table target (stream integer, id bigint)");
            if (stepExecutions > 0) {
                fill(statement, database == Database.SQLITE, stepExecutions / 2);
            }
        }
        return url;
    }

    static Nightshift open(String url) {
        return Nightshift.builder().ignoreAmbientSettings().database(url).start();
    }

    private static void fill(Statement statement, boolean sqlite, int executions) throws SQLException {
        if (!sqlite) {
            statement.execute("set search_path = nightshift");
        }
        String minutesAgo = "((" + executions + " - n + 1) * 5)";
        String time = sqlite
                ? "strftime('%Y-%m-%dT%H:%M:%S.000000Z', 'now', '-' || " + minutesAgo + " || ' minutes')"
                : "now() - " + minutesAgo + " * interval '1 minute'";
        statement.execute("""
                create temporary table run as
                with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < %d)
                select n, n - n / 50 as instance, %s as time,
                    case when n = 1 then '%s' when (n - n / 50) %% 10 = 0 then '%s' else 'job-' || ((n - n / 50) %% 10) end as job,
                    case when n %% 50 = 49 then 'FAILED' else 'COMPLETED' end as status
                from numbers
                """.formatted(executions, time, RARE_JOB, BUSY_JOB));
        statement.execute("""
                insert into batch_job_instance (id, job_name, job_key, run_id, series_key, uid, deployed_as, definition, created_at)
                select instance, job, 'key-' || instance, 1, 'key-' || instance, 'uid-' || instance, job,
                    '<job id="' || job || '" version="2.0" xmlns="https://jakarta.ee/xml/ns/jakartaee"><step id="step-1"><batchlet ref="work"/></step></job>', time
                from run where n % 50 <> 0
                """);
        statement.execute("""
                insert into batch_job_execution (id, instance_id, job_name, status, exit_code, created_at, started_at, ended_at,
                    updated_at, owner, owner_token, owner_machine, owner_pid, lease_millis, resumed)
                select n, instance, job, status, status, time, time, time, time, 'seed', 'seed', 'seed', 1, 30000, status = 'FAILED'
                from run
                """);
        statement.execute(
                "insert into batch_job_parameter select n, 0, 'name', 'value-' || instance, 'text', true, false from run");
        statement.execute("""
                insert into batch_step_execution (execution_id, instance_id, step_name, partition_number, status, exit_code,
                    started_at, ended_at, read_count, write_count, filter_count, read_skip_count, process_skip_count,
                    write_skip_count, skip_event_count, commit_count, rollback_count, retry_count, earlier_read_count,
                    earlier_write_count, earlier_skip_count, earlier_skip_event_count, earlier_retry_count, superseded, start_count)
                select n, instance, 'step-' || step, -1, status, status, time, time, 100, 100, 0, 0, 0, 0, 0, 2, 0, 0,
                    0, 0, 0, 0, 0, status = 'FAILED', 1
                from run cross join (select 1 as step union all select 2) steps order by n, step
                """);
        statement.execute("""
                insert into batch_failure (execution_id, step_name, partition_number, message)
                select n, 'step-2', -1, 'Seeded failure' from run where status = 'FAILED'
                """);
        if (!sqlite) {
            for (String table : new String[] {"batch_job_instance", "batch_job_execution"}) {
                statement.execute("select setval(pg_get_serial_sequence('" + table + "', 'id'), " + executions + ")");
            }
            // As autovacuum would have done long ago. Nothing analyses a SQLite file.
            statement.execute("vacuum analyze");
        }
    }
}
