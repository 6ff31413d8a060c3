package io.nightshift.examples.membership;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.item.ItemReader;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The job {@code seed-members}: creates the tables and fills them with made-up members, the same ones every time. */
@Dependent
public class SeedMembers {

    private static final LocalDate LAST_DAY = LocalDate.of(2026, 1, 31);
    private static final int HISTORY_DAYS = 500;

    @Inject
    Sql sql;

    record Purchase(long memberId, long cents, LocalDate date) {}

    record Sample(long id, Member.Status status, LocalDate lastVisit, List<Purchase> purchases) {}

    @Produces
    Job seedMembers() {
        Step members = new StepBuilder("insert-members")
                .chunk(1000)
                .readerFrom(setup -> ids(setup.parameters().getLong("members")))
                .processor(SeedMembers::sample)
                .writer(this::insert)
                .build();
        return new JobBuilder("seed-members")
                .description("Creates the membership tables, with sample data up to " + LAST_DAY)
                .parameter(ParameterSpec.of("members", ParameterType.INTEGER)
                        .defaultsTo(1000)
                        .min(1)
                        .fixed())
                .start(new StepBuilder("create-tables")
                        .tasklet(this::createTables)
                        .build())
                .next(members)
                .build();
    }

    private RepeatStatus createTables(StepContribution step) throws IOException, SQLException {
        try (InputStream script = SeedMembers.class.getResourceAsStream("/membership.sql")) {
            for (String statement :
                    new String(script.readAllBytes(), UTF_8).strip().split(";", 0)) {
                sql.update(statement);
            }
        }
        return RepeatStatus.FINISHED;
    }

    private static ItemReader<Long> ids(long count) {
        Iterable<Long> ids = () -> LongStream.rangeClosed(1, count).iterator();
        return ItemReader.of(ids);
    }

    private static Sample sample(long id) {
        var random = new SplittableRandom(id);
        LocalDate lastVisit = LAST_DAY.minusDays(random.nextInt(1, HISTORY_DAYS));
        int lot = random.nextInt(10);
        Member.Status status =
                lot == 0 ? Member.Status.WITHDRAWN : lot == 1 ? Member.Status.DORMANT : Member.Status.ACTIVE;
        List<Purchase> purchases = IntStream.range(0, random.nextInt(6))
                .mapToObj(n -> new Purchase(id, random.nextLong(100, 20_000), lastVisit.minusDays(30L * n)))
                .toList();
        return new Sample(id, status, lastVisit, purchases);
    }

    private void insert(List<? extends Sample> samples) throws SQLException {
        sql.updateEach(
                "insert into member (id, name, email, status, status_since, last_visit) values (?, ?, ?, ?, ?, ?)",
                samples,
                sample -> List.of(
                        sample.id(),
                        "Member " + sample.id(),
                        "member" + sample.id() + "@example.com",
                        sample.status().name(),
                        sample.lastVisit(),
                        sample.lastVisit()));
        sql.updateEach(
                "insert into purchase (member_id, amount_cents, purchased_on) values (?, ?, ?)",
                samples.stream().flatMap(sample -> sample.purchases().stream()).toList(),
                purchase -> List.of(purchase.memberId(), purchase.cents(), purchase.date()));
    }
}
