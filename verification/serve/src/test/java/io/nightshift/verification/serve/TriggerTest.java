package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.launch.JobRequest;
import io.nightshift.operations.Firing;
import io.nightshift.operations.Schedule;
import io.nightshift.testkit.Database;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TriggerTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    void aFileFiresOnceItHasStoppedGrowingAndOnlyOnce(@TempDir Path temporary) throws IOException {
        Path inbox = temporary.toRealPath();
        String settings =
                "trigger.in.job = file\ntrigger.in.parameter.text = ${file}\ntrigger.in.file = " + inbox + "/*";
        try (Night night = new Night(Database.POSTGRESQL).boot(settings)) {
            Path file = Files.writeString(inbox.resolve("a ${date}.csv"), "1\n");
            Files.writeString(inbox.resolve("b.csv.part"), "1\n");
            night.settle();
            night.clock.advance(Duration.ofSeconds(20));
            Files.writeString(file, "2\n", StandardOpenOption.APPEND);
            night.settle();
            night.clock.advance(Duration.ofSeconds(20));
            night.settle();
            assertThat(night.firings("in")).isEmpty();

            night.clock.advance(Duration.ofSeconds(10));
            night.settle();
            assertThat(night.done("file")).containsExactly(file.toString());

            night.boot(settings).settle();
            night.clock.advance(MINUTE);
            night.settle();
            assertThat(night.firings("in")).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theEndOfAJobFiresAnotherAlsoIfNobodyWasServing(Database database) {
        String settings = """
                trigger.then.job = other
                trigger.then.after = note
                trigger.then.parameter.text = ${parameter.text} ${status}
                trigger.rescue.job = daily
                trigger.rescue.after = note
                trigger.rescue.on = failed, stopped
                trigger.rescue.parameter.text = 2026-01-0${execution}
                """;
        try (Night night = new Night(database).boot(settings)) {
            night.run(JobRequest.of("note").with("text", "before the trigger was known"));
            night.settle();

            night.boot("").run(JobRequest.of("note").with("text", "a&b=c"));
            night.launch(JobRequest.of("note").with("text", "a&b=c"));
            night.turnOn("break");
            long failed = night.run(JobRequest.of("note").with("text", "bad")).executionId();
            night.turnOff();
            night.boot(settings).settle();
            night.boot(settings).settle();

            assertThat(night.done("other")).containsExactly("a&b=c COMPLETED");
            assertThat(night.done("daily")).containsExactly("2026-01-0" + failed);
        }
    }

    @Test
    void triggersInACircleAreRefused() {
        try (Night night = new Night(Database.SQLITE)
                .boot("trigger.a.job = note\ntrigger.a.after = other\ntrigger.b.job = other\ntrigger.b.after = note")) {
            assertThatThrownBy(night::scheduler).hasMessageContaining("[a, b]").hasMessageContaining("circle");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anSqlConditionFiresWhenItComesToHoldAndRowsFireOnceEach(Database database) {
        try (Night night = new Night(database).boot("""
                trigger.edge.job = note
                trigger.edge.sql = select count(*) > 0 from inbox
                trigger.level.job = note
                trigger.level.sql = select count(*) from inbox
                trigger.level.again = true
                trigger.rows.job = other
                trigger.rows.sql-rows = select name from inbox order by name
                trigger.rows.parameter.text = ${column.name}
                """)) {
            night.settle();
            assertThat(night.scheduler().schedules())
                    .allSatisfy(trigger -> assertThat(trigger.problem()).contains("inbox"));

            for (String change : List.of(
                    "create table inbox (name text)",
                    "insert into inbox values ('a')",
                    "insert into inbox values ('b')",
                    "delete from inbox",
                    "insert into inbox values ('a')")) {
                night.sql.execute(change);
                night.clock.advance(MINUTE);
                night.settle();
            }

            assertThat(night.firings("edge"))
                    .extracting(Firing::status)
                    .containsExactly(BatchStatus.COMPLETED, BatchStatus.COMPLETED);
            assertThat(night.firings("level")).hasSize(3);
            assertThat(night.done("other")).containsExactly("a", "b");
            assertThat(night.scheduler().schedules())
                    .extracting(Schedule::problem)
                    .containsOnlyNulls();
        }
    }
}
