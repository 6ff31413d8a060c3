package io.nightshift.examples.membership;

import io.nightshift.item.BadItemException;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;

/**
 * The job {@code notify-members}: queues a mail with a voucher for each member whose status changed on the day.
 *
 * <p>Mail cannot be rolled back, so the job sends none. It fills an outbox table, which commits with the checkpoint.
 */
@Dependent
public class NotifyMembers {

    /** The members to notify, given the day. */
    static final String CHANGED = "from member where status_since = ? and status <> 'WITHDRAWN'";

    @Inject
    Sql sql;

    @Inject
    VoucherService vouchers;

    record Change(long memberId, String name, String email, Member.Status status, LocalDate date) {}

    record Mail(Change change, String body) {}

    @Produces
    Job notifyMembers() {
        Step queue = new StepBuilder("queue-mail")
                .chunk(100)
                .readerFrom(setup -> new ChangeReader(BusinessDate.of(setup.parameters())))
                .processor(this::compose)
                .writer(this::enqueue)
                .concurrency(16)
                .retry(IOException.class)
                .retryLimit(3)
                .backOff(Duration.ofMillis(100), Duration.ofSeconds(5))
                .skipLimitFromParameter("skip-limit")
                .build();
        return new JobBuilder("notify-members")
                .description("Queues a mail for each member whose status changed")
                .parameter(BusinessDate.PARAMETER)
                .parameter(ParameterSpec.of("skip-limit", ParameterType.INTEGER)
                        .defaultsTo(100)
                        .min(0))
                .start(queue)
                .build();
    }

    private Mail compose(Change change) throws IOException, InterruptedException {
        if (!change.email().contains("@")) {
            throw new BadItemException("column 'email': expected an address, found \"" + change.email() + "\"");
        }
        String greeting = change.status() == Member.Status.DORMANT ? "We miss you" : "Welcome back";
        String voucher = vouchers.issue(change.memberId(), change.date());
        return new Mail(change, greeting + ", " + change.name() + ". Your voucher: " + voucher);
    }

    private void enqueue(List<? extends Mail> mails) throws SQLException {
        sql.updateEach(
                "insert into outbox (member_id, queued_on, recipient, body) values (?, ?, ?, ?)",
                mails,
                mail -> List.of(
                        mail.change().memberId(),
                        mail.change().date(),
                        mail.change().email(),
                        mail.body()));
    }

    private final class ChangeReader extends KeysetReader<Change> {
        private final LocalDate date;

        ChangeReader(LocalDate date) {
            this.date = date;
        }

        @Override
        List<Change> pageAfter(long key) throws SQLException {
            return sql.query(
                    "select id, name, email, status " + CHANGED + " and id > ? order by id limit ?",
                    row -> new Change(
                            row.getLong(1),
                            row.getString(2),
                            row.getString(3),
                            Member.Status.valueOf(row.getString(4)),
                            date),
                    date,
                    key,
                    PAGE_SIZE);
        }

        @Override
        long keyOf(Change change) {
            return change.memberId();
        }
    }
}
