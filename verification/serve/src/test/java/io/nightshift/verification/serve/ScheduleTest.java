package io.nightshift.verification.serve;

import static io.nightshift.operations.Firing.State.ENDED;
import static io.nightshift.operations.Firing.State.SKIPPED;
import static io.nightshift.operations.Firing.State.STARTED;
import static io.nightshift.operations.Firing.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.InvalidRequestException;
import io.nightshift.launch.JobRequest;
import io.nightshift.operations.Firing;
import io.nightshift.operations.Schedule;
import io.nightshift.testkit.Database;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScheduleTest {
    private static final String NIGHTLY = """
            schedule.nightly.job = daily
            schedule.nightly.cron = 30 2 * * *
            schedule.nightly.zone = Asia/Seoul
            schedule.nightly.parameter.text = ${date-1d}
            """;

    @ParameterizedTest
    @EnumSource
    void firesOnceInItsZoneWithYesterdaysDateAndLeavesADayDoneByHand(Database database) {
        try (Night night = new Night(database).boot(NIGHTLY)) {
            night.settleAt("2026-03-01T02:29:59+09:00");
            assertThat(night.firings("nightly")).isEmpty();
            assertThat(night.scheduler().schedules())
                    .extracting(Schedule::next)
                    .containsExactly(Instant.parse("2026-02-28T17:30:00Z"));

            night.settleAt("2026-03-01T02:30:00+09:00");
            night.settleAt("2026-03-01T02:30:05+09:00");
            assertThat(night.done("daily")).containsExactly("2026-02-28");

            night.run(JobRequest.of("daily").with("text", "2026-03-01"));
            night.settleAt("2026-03-02T02:30:00+09:00");
            assertThat(night.done("daily")).containsExactly("2026-02-28", "2026-03-01");
            assertThat(night.states("nightly")).containsExactly(ENDED, SKIPPED);
        }
    }

    @Test
    void firingsMissedWhileDownRunAsTheirPolicySays() {
        String settings = schedule("all", "0 3 * * *")
                + schedule("latest", "0 3 * * *", "missed = latest")
                + schedule("none", "0 3 * * *", "missed = none");
        try (Night night = new Night(Database.POSTGRESQL).boot(settings + schedule("changed", "0 3 1 1 *"))) {
            night.settleAt("2026-05-01T12:00:00Z");

            night.boot(settings + schedule("changed", "0 3 * * *")).settleAt("2026-05-04T12:00:00Z");

            assertThat(times(night, "all")).containsExactly("05-02 03:00Z", "05-03 03:00Z", "05-04 03:00Z");
            assertThat(times(night, "latest")).containsExactly("05-04 03:00Z");
            assertThat(night.states("latest")).containsExactly(SKIPPED, SKIPPED, ENDED);
            assertThat(night.states("none")).containsExactly(SKIPPED, SKIPPED, SKIPPED);
            assertThat(night.firings("changed"))
                    .as("the old rule did not ask for those days")
                    .isEmpty();

            night.scheduler().backfill("none", LocalDate.parse("2026-05-03"), LocalDate.parse("2026-05-03"));
            night.settle();
            assertThat(times(night, "none")).containsExactly("05-03 03:00Z");
        }
    }

    @Test
    void daylightSavingNeitherDropsNorDoublesAFiring() {
        String zone = "zone = America/New_York";
        try (Night night = new Night(Database.SQLITE)
                .boot(schedule("gap", "30 2 7-9 3 *", zone)
                        + schedule("repeat", "30 1 1-2 11 *", zone)
                        + schedule("hourly", "30 * 1 11 *", zone, "missed = none"))) {
            night.settleAt("2026-03-07T00:00:00-05:00");
            night.settleAt("2026-03-10T00:00:00-04:00");
            assertThat(times(night, "gap")).containsExactly("03-07 02:30-05", "03-08 03:00-04", "03-09 02:30-04");

            for (String time :
                    List.of("00:30:00-04:00", "01:30:00-04:00", "01:15:00-05:00", "01:30:00-05:00", "02:30:00-05:00")) {
                night.settleAt("2026-11-01T" + time);
            }
            assertThat(times(night, "repeat")).containsExactly("11-01 01:30-04");
            assertThat(times(night, "hourly"))
                    .containsExactly("11-01 00:30-04", "11-01 01:30-04", "11-01 01:30-05", "11-01 02:30-05");
        }
    }

    @Test
    void aFiringThatOverlapsWaitsIsSkippedOrRunsBeside() {
        try (Night night = new Night(Database.POSTGRESQL)
                .boot(schedule("wait", "0 * * * *")
                        + schedule("skip", "0 * * * *", "overlap = skip")
                        + schedule("allow", "0 * * * *", "overlap = allow"))) {
            night.settleAt("2026-05-01T00:59:00Z");
            night.turnOn("hold");
            for (String time : List.of("2026-05-01T01:00:00Z", "2026-05-01T02:00:00Z")) {
                night.clock.set(time);
                night.scheduler().runOnce();
            }

            assertThat(night.states("wait")).containsExactly(STARTED, WAITING);
            assertThat(night.states("skip")).containsExactly(STARTED, SKIPPED);
            assertThat(night.states("allow")).containsExactly(STARTED, STARTED);

            night.turnOff();
            night.settle();
            assertThat(times(night, "wait")).containsExactly("05-01 01:00Z", "05-01 02:00Z");
            assertThat(times(night, "skip")).containsExactly("05-01 01:00Z");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBackfillRunsEachPastDayOnceInOrder(Database database) {
        try (Night night = new Night(database).boot(NIGHTLY)) {
            night.clock.set("2026-03-03T12:00:00+09:00");
            for (String from : List.of("2026-03-02", "2026-02-28")) {
                night.scheduler().backfill("nightly", LocalDate.parse(from), LocalDate.parse("2026-03-09"));
                Night.until(() -> night.scheduler().dispatch("nightly").isEmpty());
            }

            assertThat(night.done("daily")).containsExactly("2026-03-01", "2026-03-02", "2026-02-27", "2026-02-28");
        }
    }

    @Test
    void aShutdownIsResumedButAnOperatorsStopAndAFailureAreNot() {
        String settings = schedule("s", "0 * * * *");
        try (Night night = new Night(Database.POSTGRESQL).boot(settings)) {
            night.settleAt("2026-05-01T00:59:00Z");
            night.turnOn("hold");
            night.clock.set("2026-05-01T01:00:00Z");
            night.scheduler().runOnce();
            night.boot(settings).scheduler().runOnce();

            Firing resumed = night.firings("s").get(0);
            assertThat(resumed.executionId()).isEqualTo(2);
            night.room().operations().stop(2);
            night.settle();
            night.turnOff();
            night.turnOn("break");
            night.settleAt("2026-05-01T02:00:00Z");

            assertThat(night.firings("s"))
                    .extracting(Firing::status)
                    .containsExactly(BatchStatus.STOPPED, BatchStatus.FAILED);
            assertThat(night.sql.count("batch_job_execution")).isEqualTo(3);
        }
    }

    @Test
    void aFiringThatLostItsDatabaseConnectionIsResumed() {
        try (Night night = new Night(Database.POSTGRESQL)
                .boot("schedule.s.job = tick\nschedule.s.cron = 0 1 * * *\nschedule.s.parameter.at = x")) {
            night.settleAt("2026-05-01T00:00:00Z");
            night.turnOn("hold");
            night.clock.set("2026-05-01T01:00:00Z");
            night.serveUntil(() -> night.sql.count("batch_log where message = 'Holding'") == 1);

            night.sql.execute(
                    "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and query like 'insert into done%'");
            night.turnOff();
            night.settle();

            assertThat(night.done("tick")).containsExactlyInAnyOrder("x/1", "x/2", "x/3", "x/4", "x/5");
            assertThat(night.firings("s")).extracting(Firing::resumes).containsExactly(1);
        }
    }

    @Test
    void aScheduleGivesItsSecretAgainWhenItResumesAndNeverStoresIt() {
        String settings = NIGHTLY + "schedule.nightly.parameter.key = dummy-5e1f00";
        try (Night night = new Night(Database.POSTGRESQL).boot(settings)) {
            night.settleAt("2026-03-01T00:00:00+09:00");
            night.turnOn("hold");
            night.clock.set("2026-03-01T02:30:00+09:00");
            night.scheduler().runOnce();
            night.boot(settings).turnOff();
            night.settle();

            assertThat(night.sql.rows("select status from batch_job_execution order by id"))
                    .containsExactly("STOPPED", "COMPLETED");
            assertThat(night.sql.repository()).doesNotContain("dummy-5e1f00");
        }
    }

    @Test
    void aVeryLongOutageRecordsItsLastThousandFiringsAndNamesTheRest() {
        try (Night night = new Night(Database.POSTGRESQL).boot(schedule("s", "0 * * * *", "missed = latest"))) {
            night.settleAt("2026-01-01T00:30:00Z");
            night.settleAt("2026-03-01T00:30:00Z");

            assertThat(night.firings("s"))
                    .hasSize(1001)
                    .first()
                    .satisfies(first -> assertThat(first.note()).contains("only in a backfill"));
            assertThat(times(night, "s")).containsExactly("03-01 00:00Z");
        }
    }

    @Test
    void firingsWithTheSameIdentifyingValuesTakeTheInstancesInTurn() {
        try (Night night = new Night(Database.POSTGRESQL).boot(NIGHTLY.replace("${date-1d}", "2020-01-01"))) {
            night.settleAt("2026-03-01T00:00:00+09:00");
            night.turnOn("break");
            night.settleAt("2026-03-01T02:30:00+09:00");
            night.turnOff();
            night.settleAt("2026-03-03T02:30:00+09:00");

            assertThat(night.sql.rows("select instance_id, status from batch_job_execution order by id"))
                    .containsExactly("1 FAILED", "1 COMPLETED", "2 COMPLETED");
        }
    }

    @Test
    void crontabWeekdaysAndDateArithmeticMeanWhatTheyUsuallyDo() {
        try (Night night = new Night(Database.SQLITE)
                .boot(schedule(
                        "week",
                        "0 6 * * 1,7",
                        "parameter.text = week ${date:EEE} ${date-1mo:yyyy-MM} $${date} ${time-1h}"))) {
            night.settleAt("2026-03-28T00:00:00Z");
            night.settleAt("2026-04-01T00:00:00Z");

            assertThat(times(night, "week"))
                    .containsExactly(
                            "Sun 2026-02 ${date} 2026-03-29T05:00:00Z", "Mon 2026-02 ${date} 2026-03-30T05:00:00Z");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            schedule.nightly.cron = 61 2 * * *             | 'schedule.nightly.cron': "61 2 * * *" is no cron expression
            schedule.nightly.cron = 0 0 2 * * 1            | Write their names
            schedule.nightly.cron = 0 2 30 2 *             | never fires
            schedule.nightly.zone = Seoul                  | expected a time zone
            schedule.nightly.job = dayly                   | Did you mean 'daily'?
            schedule.nightly.overlaps = skip               | Did you mean 'overlap'?
            schedule.nightly.parameter.text = ${yesterday} | ${yesterday} has no value here
            schedule.nightly.parameter.text = ${time}      | expected a date
            job.dayly.window = 01:00-02:00                 | names no deployed job
            job.daily.window = 1-2                         | as in 22:00-06:00
            """)
    void aWrongSettingIsRefusedBeforeTheNight(String setting, String message) {
        try (Night night = new Night(Database.SQLITE).boot(NIGHTLY + setting)) {
            assertThatThrownBy(() -> night.scheduler().start())
                    .isInstanceOf(InvalidRequestException.class)
                    .hasMessageContaining(message);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "schedule.s.jbo = note, schedule.s.cron = 0 2 * * *, schedule.s.jbo",
        "schedule.s.job = note, schedule.s.corn = 0 2 * * *, schedule.s.corn",
        "schedule.s.job = note, schedule.s.when = 0 2 * * *, schedule.s.when",
        "trigger.t.job = note, trigger.t.afte = other, trigger.t.afte"
    })
    void aMisspeltSettingIsNamedThoughAnotherIsThenMissing(String first, String second, String misspelt) {
        try (Night night = new Night(Database.SQLITE).boot(first + "\n" + second)) {
            assertThatThrownBy(() -> night.scheduler().start())
                    .hasMessageEndingWith("Is '" + misspelt + "' meant for it?");
        }
    }

    /** A schedule of the job {@code note}, which records the schedule's name and the fire time. */
    static String schedule(String name, String cron, String... more) {
        return Stream.concat(
                        Stream.of("job = note", "cron = " + cron, "parameter.text = " + name + " ${time:MM-dd HH:mmX}"),
                        Stream.of(more))
                .map(line -> "schedule." + name + "." + line + "\n")
                .collect(Collectors.joining());
    }

    static List<String> times(Night night, String schedule) {
        return night.done("note").stream()
                .filter(item -> item.startsWith(schedule + " "))
                .map(item -> item.substring(schedule.length() + 1))
                .toList();
    }
}
