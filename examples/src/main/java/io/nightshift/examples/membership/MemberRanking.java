package io.nightshift.examples.membership;

import io.nightshift.item.ItemProcessor;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

/** The job {@code member-ranking}: ranks members by what they spent in the last year, and gives each a tier. */
@Dependent
public class MemberRanking {

    private static final String RANK = """
            insert into member_rank (member_id, spent_cents, position, ranked_on)
            select m.id, sum(p.amount_cents), rank() over (order by sum(p.amount_cents) desc), ?
            from member m join purchase p on p.member_id = m.id
            where m.status <> 'WITHDRAWN' and p.purchased_on > ? and p.purchased_on <= ?
            group by m.id""";

    @Inject
    Sql sql;

    record Rank(long memberId, long position) {}

    record Award(long memberId, String tier) {}

    @Produces
    Job memberRanking() {
        Step rank =
                new StepBuilder("rank").tasklet(this::rank).promote("ranked").build();
        Step award = new StepBuilder("award-tiers")
                .chunk(500)
                .readerFrom(setup -> new RankReader(BusinessDate.of(setup.parameters())))
                .processorFrom(setup -> tiers(setup.jobContext().getLong("ranked", 0)))
                .writer(this::store)
                .build();
        return new JobBuilder("member-ranking")
                .description("Ranks members by a year's purchases")
                .parameter(BusinessDate.PARAMETER)
                .exclusive()
                .start(rank)
                .next(award)
                .build();
    }

    private RepeatStatus rank(StepContribution step) throws SQLException {
        LocalDate date = BusinessDate.of(step.parameters());
        sql.update("delete from member_rank");
        int ranked = sql.update(RANK, date, date.minusYears(1), date);
        step.addWritten(ranked);
        step.stepContext().put("ranked", ranked);
        return RepeatStatus.FINISHED;
    }

    /** The top twentieth is gold, and the rest of the top quarter silver. Members who spent the same share a tier. */
    private static ItemProcessor<Rank, Award> tiers(long ranked) {
        return rank -> {
            long percentAhead = (rank.position() - 1) * 100 / ranked;
            return new Award(rank.memberId(), percentAhead < 5 ? "GOLD" : percentAhead < 25 ? "SILVER" : "BRONZE");
        };
    }

    private void store(List<? extends Award> awards) throws SQLException {
        sql.updateEach(
                "update member_rank set tier = ? where member_id = ?",
                awards,
                award -> List.of(award.tier(), award.memberId()));
    }

    /** Reads only its own day's ranks: by the time of a restart, a later day may have replaced them. */
    private final class RankReader extends KeysetReader<Rank> {
        private final LocalDate date;

        RankReader(LocalDate date) {
            this.date = date;
        }

        @Override
        List<Rank> pageAfter(long key) throws SQLException {
            return sql.query(
                    "select member_id, position from member_rank"
                            + " where ranked_on = ? and member_id > ? order by member_id limit ?",
                    row -> new Rank(row.getLong(1), row.getLong(2)),
                    date,
                    key,
                    PAGE_SIZE);
        }

        @Override
        long keyOf(Rank rank) {
            return rank.memberId();
        }
    }
}
