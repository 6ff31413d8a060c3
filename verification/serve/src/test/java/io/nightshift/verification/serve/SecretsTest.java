package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.se.Nightshift;
import io.nightshift.spi.Secrets;
import io.nightshift.testkit.Database;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    private static final String KEY = "k-dummy-7f3a91";
    private static final String PASSWORD = "dummy-password-55";

    private static Sql sql;
    private static Nightshift runtime;

    @BeforeAll
    static void boot() {
        sql = new Sql(Database.POSTGRESQL.newUrl());
        sql.execute(SampleJobs.TABLES);
        runtime = Nightshift.builder()
                .ignoreAmbientSettings()
                .database(sql.url())
                .set("db.password", PASSWORD)
                .beans(SampleJobs.class)
                .start();
    }

    @AfterAll
    static void close() {
        runtime.close();
    }

    @BeforeEach
    void breakTheJob() {
        sql.execute("delete from done", "insert into switch values ('break')");
    }

    @Test
    void aValueGivenOutrightIsStoredNowhereAndARestartAsksForIt() {
        ExecutionSummary failed = run(JobRequest.of("careless").with("key", KEY).next());

        assertThat(failed.parameters()).containsEntry("key", "***");
        assertThat(failed.failures()).extracting(Failure::message).contains("Refused: ***");
        assertThat(failed.toString()).doesNotContain(KEY);
        assertThat(sql.repository())
                .contains("rejected for ***", "2 ***", "Calling with ***")
                .doesNotContain(KEY);
        assertThat(runtime.operator().getParameters(failed.executionId())).containsEntry("key", "***");

        sql.execute("delete from switch");
        assertThat(refusal(JobRequest.restart(failed.executionId()))).contains("'key'", "Give it again");
        assertThat(run(JobRequest.restart(failed.executionId()).with("key", KEY))
                        .status())
                .isEqualTo(BatchStatus.COMPLETED);
        assertThat(sql.rows("select item from done")).containsExactly(KEY);
        assertThat(sql.repository()).doesNotContain(KEY);
    }

    @Test
    void aReferenceIsStoredAndARestartFollowsItAgain(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("key"), KEY + "\n");
        ExecutionSummary failed =
                run(JobRequest.of("careless").with("key", "file:" + file).next());
        assertThat(failed.parameters()).containsEntry("key", "file:" + file);

        Files.writeString(file, "k-rotated-0042");
        sql.execute("delete from switch");
        run(JobRequest.restart(failed.executionId()));

        assertThat(sql.rows("select item from done")).containsExactly("k-rotated-0042");
        assertThat(sql.repository()).doesNotContain(KEY, "k-rotated-0042");
    }

    @Test
    void aRefusalDoesNotQuoteTheValue() {
        assertThat(refusal(JobRequest.of("careless").with("key", "mistyped-dummy")))
                .contains("a match for k-.*")
                .doesNotContain("mistyped");
        assertThat(refusal(JobRequest.of("careless").with("key", "env:NO_SUCH_VARIABLE")))
                .contains("NO_SUCH_VARIABLE, which is not set");
    }

    @Test
    void aJobCannotPassItsSecretToOneThatWouldStoreIt() {
        Job parent = new JobBuilder("parent")
                .parameter(ParameterSpec.of("key", ParameterType.TEXT).secret())
                .start(new StepBuilder("child")
                        .job("note")
                        .passParameters("key")
                        .build())
                .build();

        ExecutionSummary failed = run(JobRequest.of(parent).with("key", KEY));

        assertThat(failed.failures().get(0).message()).contains("Declare that parameter secret too");
        assertThat(sql.repository()).doesNotContain(KEY);
    }

    @Test
    void theDatabasePasswordIsMaskedInAFailure() {
        Job quoting = new JobBuilder("quoting")
                .start(new StepBuilder("connect")
                        .tasklet(step -> {
                            throw new SQLException("login with " + PASSWORD + " failed");
                        })
                        .build())
                .build();

        run(JobRequest.of(quoting));

        assertThat(sql.repository()).contains("login with *** failed").doesNotContain(PASSWORD);
    }

    @Test
    void aDeclarationThatWouldStoreTheSecretIsRefused() {
        assertThatThrownBy(() -> ParameterSpec.parse("key", "text; secret; identifying"))
                .hasMessageContaining("neither identify");
        assertThatThrownBy(() -> ParameterSpec.parse("key", "text; default=abc; secret"))
                .hasMessageContaining("env:VARIABLE");
    }

    @Test
    void aShortSecretIsMaskedOnlyWhereItStandsAlone() {
        assertThat(Secrets.of(List.of("12", "a b&c d e")).mask("pin=12 of 3120 at ?k=a+b%26c+d+e"))
                .isEqualTo("pin=*** of 3120 at ?k=***");
    }

    private static ExecutionSummary run(JobRequest request) {
        return ((LaunchResult.Finished) runtime.launcher().run(request)).execution();
    }

    private static String refusal(JobRequest request) {
        return ((LaunchResult.Refused) runtime.launcher().run(request)).message();
    }
}
