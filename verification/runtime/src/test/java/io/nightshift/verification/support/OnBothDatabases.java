package io.nightshift.verification.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test on SQLite and on PostgreSQL, with an empty table {@code target(id)} that has no key, so that a double shows. */
@ParameterizedClass
@EnumSource(Database.class)
@Timeout(120)
public abstract class OnBothDatabases {
    @RegisterExtension
    protected static final JobTester jobs = JobTester.on(Database.SQLITE)
            .setUp(
                    "create table target (id bigint); create table trace (id bigint); create table account (id bigint primary key, code varchar(20) unique, balance bigint not null)");

    @Parameter
    protected Database database;

    @BeforeEach
    void useDatabase() {
        jobs.use(database);
    }

    protected static List<Integer> stored() {
        return stored("target");
    }

    protected static List<Integer> stored(String table) {
        return jobs.query("select id from " + table + " order by id").stream()
                .map(Integer::valueOf)
                .toList();
    }

    protected String repository(String table) {
        return (database == Database.SQLITE ? "" : "nightshift.") + table;
    }

    protected static String failure(ExecutionSummary execution) {
        return execution.failures().stream().map(Failure::message).collect(Collectors.joining("\n"));
    }

    protected static String refusal(JobRequest request) {
        LaunchResult result = jobs.launch(request);
        assertThat(result).isInstanceOf(LaunchResult.Refused.class);
        return ((LaunchResult.Refused) result).message();
    }

    protected static ExecutionSummary finish(Launch launch) {
        return ((LaunchResult.Finished) launch.result().join()).execution();
    }
}
