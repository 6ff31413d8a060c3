package io.nightshift.examples.membership;

import static jakarta.batch.runtime.BatchStatus.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import io.nightshift.testkit.StepBench;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Database.class)
class MembershipTest {

    private static final String DATE = "2026-01-31";

    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE).setUpFrom("membership.sql");

    @Parameter
    Database database;

    @BeforeEach
    void chooseDatabase() {
        jobs.use(database);
    }

    @Test
    void aYearWithoutAVisitMakesAMemberDormantAndAVisitActive() {
        member(1, "ACTIVE", "2024-06-01", "2025-01-31");
        member(2, "ACTIVE", "2024-06-01", "2025-02-01");
        member(3, "DORMANT", "2024-06-01", "2026-01-30");
        member(4, "WITHDRAWN", "2024-06-01", "2020-01-01");

        Counts counts = jobs.complete(JobRequest.of("customer-status").with("date", DATE))
                .step("update-status")
                .counts();

        assertThat(jobs.query("select id, status, status_since from member order by id"))
                .containsExactly(
                        "1|DORMANT|2026-01-31", "2|ACTIVE|2024-06-01", "3|ACTIVE|2026-01-31", "4|WITHDRAWN|2024-06-01");
        assertThat(counts.written()).isEqualTo(2);
        assertThat(counts.filtered()).isEqualTo(1);
    }

    @Test
    void aFailedStatusRunResumesAfterItsLastCommit() {
        IntStream.rangeClosed(1, 25).forEach(id -> member(id, "ACTIVE", "2024-06-01", "2024-06-01"));
        JobRequest request = JobRequest.of("customer-status").with("date", DATE).with("chunk", 10);

        jobs.failAtItem(17);
        assertThat(jobs.run(request).status()).isEqualTo(FAILED);
        assertThat(jobs.queryNumber("select count(*) from member where status = 'DORMANT'"))
                .isEqualTo(10);

        jobs.complete(request);
        assertThat(jobs.queryNumber("select count(*) from member where status = 'DORMANT'"))
                .isEqualTo(25);
    }

    @Test
    void theStepScopedProcessorTakesItsDateFromTheParameters() {
        member(1, "ACTIVE", "2024-06-01", "2025-03-01");
        StepBench step = jobs.inStep(Map.of("date", "2026-03-01"));

        List<Member> changed = step.process(StatusProcessor.class, step.read(MemberReader.class));

        assertThat(changed).extracting(Member::status).containsExactly(Member.Status.DORMANT);
    }

    @Test
    void rankingSumsAYearsCentsAndTiesShareAPlace() {
        IntStream.rangeClosed(1, 6).forEach(id -> member(id, id == 6 ? "WITHDRAWN" : "ACTIVE", DATE, DATE));
        jobs.execute("""
                insert into purchase values
                (1, 10, '2026-01-31'), (1, 20, '2025-02-01'), (1, 9999, '2025-01-31'), (1, 9999, '2026-02-01'),
                (2, 5000000000, '2025-06-01'), (3, 30, '2025-06-01'), (4, 29, '2025-06-01'), (5, 1, '2025-06-01'),
                (6, 9999, '2025-06-01')""");

        jobs.complete(JobRequest.of("member-ranking").with("date", DATE));

        assertThat(jobs.query(
                        "select member_id, spent_cents, position, tier from member_rank order by position, member_id"))
                .containsExactly(
                        "2|5000000000|1|GOLD", "1|30|2|SILVER", "3|30|2|SILVER", "4|29|4|BRONZE", "5|1|5|BRONZE");
    }

    @Test
    void aLateRestartOfARankingLeavesALaterDaysTiersAlone() {
        IntStream.rangeClosed(1, 5).forEach(id -> member(id, "ACTIVE", DATE, DATE));
        jobs.execute(
                "insert into purchase select id, id, '2026-02-01' from member; insert into purchase values (5, 1, '2026-01-31')");
        JobRequest ranking = JobRequest.of("member-ranking");
        jobs.failAtItem(1);
        jobs.run(ranking.with("date", DATE));
        jobs.complete(ranking.with("date", "2026-02-01"));

        jobs.complete(ranking.with("date", DATE));

        assertThat(jobs.query("select tier from member_rank order by position"))
                .containsExactly("GOLD", "SILVER", "BRONZE", "BRONZE", "BRONZE");
    }

    @Test
    void purgingTakesWithdrawnMembersAfterThirtyDaysWithTheirPurchases() {
        IntStream.rangeClosed(1, 5).forEach(id -> member(id, "WITHDRAWN", "2026-01-01", "2025-01-01"));
        member(6, "WITHDRAWN", "2026-01-02", "2025-01-01");
        member(7, "DORMANT", "2020-01-01", "2019-01-01");
        jobs.execute("insert into purchase select id, 100, last_visit from member");

        jobs.assertRestartable(
                JobRequest.of("purge-withdrawn-members").with("date", DATE).with("chunk", 2));

        assertThat(jobs.query("select id from member order by id")).containsExactly("6", "7");
        assertThat(jobs.query("select member_id from purchase order by 1")).containsExactly("6", "7");
    }

    @Test
    void eachChangedMemberGetsOneMailAndABadAddressIsRejected() {
        member(1, "DORMANT", DATE, "2024-06-01");
        member(2, "ACTIVE", DATE, DATE);
        member(3, "ACTIVE", DATE, DATE);
        member(4, "ACTIVE", "2026-01-30", DATE);
        jobs.execute("update member set email = 'none' where id = 2");

        ExecutionSummary execution =
                jobs.complete(JobRequest.of("notify-members").with("date", DATE));

        assertThat(jobs.query("select recipient, body from outbox order by member_id"))
                .containsExactly(
                        "member1@example.com|We miss you, Member 1. Your voucher: V-20260131-1",
                        "member3@example.com|Welcome back, Member 3. Your voucher: V-20260131-3");
        assertThat(jobs.rejects(execution))
                .singleElement()
                .extracting(Reject::cause)
                .asString()
                .contains("column 'email'");
    }

    @Test
    void endOfDayNotifiesNobodyOnAQuietDay() {
        member(1, "ACTIVE", "2024-06-01", DATE);

        ExecutionSummary execution = jobs.complete(JobRequest.of("end-of-day").with("date", DATE));

        assertThat(execution.steps())
                .extracting(StepSummary::name)
                .contains("customer-status", "member-ranking")
                .doesNotContain("notify-members");
    }

    @Test
    void endOfDayDoesNotRepeatAPartThatWasRunByHand() {
        member(1, "DORMANT", DATE, "2024-06-01");
        jobs.complete(JobRequest.of("notify-members").with("date", DATE));

        ExecutionSummary execution = jobs.complete(JobRequest.of("end-of-day").with("date", DATE));

        assertThat(execution.steps()).extracting(StepSummary::name).contains("notify-members");
        assertThat(jobs.query("select member_id from outbox")).containsExactly("1");
    }

    private static void member(int id, String status, String since, String lastVisit) {
        jobs.execute("insert into member values (%d, 'Member %d', 'member%d@example.com', '%s', '%s', '%s', 0)"
                .formatted(id, id, id, status, since, lastVisit));
    }
}
