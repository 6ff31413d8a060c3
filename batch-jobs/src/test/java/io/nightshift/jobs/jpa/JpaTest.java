package io.nightshift.jobs.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.context.ExecutionContext;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Artifact;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.Contract;
import io.nightshift.jobs.Entities;
import io.nightshift.jobs.Entities.Account;
import io.nightshift.jobs.Entities.Code;
import io.nightshift.jobs.Entities.Seat;
import io.nightshift.jobs.Member;
import io.nightshift.launch.JobRequest;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JPA artifacts, on each database. */
abstract class JpaTest extends Contract {
    @BeforeEach
    void createTables() {
        jobs.execute(Entities.TABLES + ";" + Entities.accountTable(database()));
    }

    @Override
    protected List<Subject> subjects() {
        Consumer<String> empty = store -> jobs.execute("delete from code");
        Function<String, ItemWriter<Member>> writer = store -> items -> new JpaWriter<Code>()
                .write(items.stream()
                        .map(member -> code(member.id(), "c" + member.id()))
                        .toList());
        return List.of(
                subject(
                        "JPQL",
                        empty,
                        writer,
                        store -> members(JpaReader.of(Code.class).pageSize(20))),
                subject(
                        "SQL",
                        empty,
                        writer,
                        store -> members(JpaReader.of(Code.class)
                                .nativeQuery("select * from code", "id")
                                .pageSize(20))));
    }

    private static ItemReader<Member> members(JpaReader<Code> codes) {
        return new ItemReader<>() {
            @Override
            public void open(ExecutionContext checkpoint) {
                codes.open(checkpoint);
            }

            @Override
            public Member read() {
                Code code = codes.read();
                return code == null ? null : Member.first((int) code.id).get((int) code.id - 1);
            }

            @Override
            public void update(ExecutionContext checkpoint) {
                codes.update(checkpoint);
            }

            @Override
            public void close() {
                codes.close();
            }
        };
    }

    private static Code code(long id, String label) {
        var code = new Code();
        code.id = id;
        code.label = label;
        return code;
    }

    static void accounts(int count) {
        jobs.execute("insert into account (id, status, tier) values "
                + IntStream.rangeClosed(1, count)
                        .mapToObj(i -> "(" + i + ", 'NEW', " + i % 3 + ")")
                        .collect(Collectors.joining(",")));
    }

    static JobRequest closing(ItemReader<Account> reader, Predicate<Account> kept) {
        return request(new StepBuilder("close")
                .chunk(25)
                .reader(reader)
                .processor(account -> {
                    account.status = "DONE";
                    return kept.test(account) ? account : null;
                })
                .writer(new JpaWriter<Account>())
                .build());
    }

    @Test
    void aJobThatChangesWhatItSelectsOnSeesEveryEntityAndOnlyTheWriterSaves() {
        accounts(100);
        var reader = JpaReader.of(Account.class)
                .query("select a from Account a where a.status = :status or a.tier > :tier")
                .key("tier")
                .pageSize(7);

        ExecutionSummary execution = jobs.complete(closing(reader, account -> account.id != 50)
                .with("status", "NEW")
                .with("tier", 5));

        assertThat(execution.step("close").counts().read()).isEqualTo(100);
        assertThat(jobs.query("select id from account where status = 'NEW' or version <> 1"))
                .containsExactly("50");
    }

    @Test
    void aChunkThatIsFilteredWhollySavesNothingOfItsPage() {
        accounts(100);

        jobs.complete(closing(JpaReader.of(Account.class), account -> (account.id - 1) / 25 % 2 == 0));

        assertThat(jobs.query("select count(*), min(id), max(id) from account where status = 'DONE'"))
                .containsExactly("50|1|75");
    }

    @Test
    void aChangeThatBreaksAUniqueKeyCostsOnlyItsEntityWhereverTheJobIsInterrupted() {
        accounts(12);

        jobs.assertRestartable(request(new StepBuilder("rename")
                .chunk(5)
                .readerFrom(setup -> JpaReader.of(Account.class).pageSize(8))
                .processor(account -> {
                    account.email = "m" + (account.id == 7 ? 2 : account.id);
                    return account;
                })
                .writer(new JpaWriter<Account>())
                .skip(BadItemException.class)
                .skipLimit(1)
                .build()));

        assertThat(jobs.query("select id from account where email is null or version <> 1"))
                .containsExactly("7");
    }

    @Test
    void aLazyAssociationCanBeReadAndIsNotSavedWithItsOwner() {
        accounts(1);
        jobs.execute("insert into seat values (1, 1, null, 1), (1, 2, null, 1), (1, 3, null, 1)");

        jobs.complete(request(new StepBuilder("seat")
                .chunk(3)
                .reader(JpaReader.of(Seat.class).pageSize(2))
                .processor(seat -> {
                    seat.holder = seat.account.promote();
                    return seat;
                })
                .writer(new JpaWriter<Seat>())
                .build()));

        assertThat(jobs.query("select distinct holder, tier from seat, account"))
                .containsExactly("NEW|1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theWriterDoesNoSelectPerEntity(boolean fromTheStepsReader) {
        accounts(100);
        Statistics statistics = jobs.nightshift()
                .bean(EntityManagerFactory.class)
                .unwrap(SessionFactory.class)
                .getStatistics();
        statistics.setStatisticsEnabled(true);
        statistics.clear();

        jobs.complete(closing(
                fromTheStepsReader ? JpaReader.of(Account.class) : ItemReader.of(readAll(JpaReader.of(Account.class))),
                account -> true));

        assertThat(statistics.getEntityStatistics(Account.class.getName()).getUpdateCount())
                .isEqualTo(100);
        assertThat(statistics.getPrepareStatementCount()).isLessThan(50);
    }

    @Test
    void manyBadEntitiesInALargeChunkCostOnlyThemselves() {
        List<Code> codes = IntStream.rangeClosed(1, 150)
                .mapToObj(i -> code(i, "c" + (i % 7 == 0 ? i - 6 : i)))
                .toList();

        ExecutionSummary execution = jobs.complete(request(new StepBuilder("save")
                .chunk(150)
                .reader(ItemReader.of(codes))
                .writer(new JpaWriter<Code>())
                .skip(BadItemException.class)
                .skipLimit(21)
                .build()));

        assertThat(jobs.query("select count(*), min(id % 7) from code")).containsExactly("129|1");
        assertThat(jobs.rejects(execution)).hasSize(21);
    }

    @Test
    void aNullKeyAnOrderAndAWrongIdColumnAreRefused() {
        accounts(5);

        assertThat(readFailure(JpaReader.of(Account.class).key("email"))).contains("'email' is null");
        assertThat(readFailure(JpaReader.of(Account.class).query("select a from Account a order by a.tier")))
                .contains("property 'key'");
        assertThat(readFailure(JpaReader.of(Account.class).nativeQuery("select * from account", "tier")))
                .contains("not the column of the id");
    }

    @Test
    void compositeIdsArePagedAndWritten() {
        List<Seat> seats = IntStream.range(0, 12)
                .mapToObj(i -> {
                    var seat = new Seat();
                    seat.id = new Entities.SeatId(i / 4, i % 4);
                    return seat;
                })
                .toList();
        jobs.execute("insert into seat values (0, 1, 'Member 1', null)");

        jobs.complete(writing(seats, 5, JpaWriter::new));

        assertThat(readAll(JpaReader.of(Seat.class).pageSize(5)))
                .allMatch(seat -> seat.holder == null)
                .extracting(seat -> seat.id)
                .isEqualTo(seats.stream().map(seat -> seat.id).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"account", "code"})
    void anEntityThatBreaksAUniqueKeyCostsOnlyItself(String table) {
        List<Object> entities = IntStream.rangeClosed(1, 10)
                .mapToObj(i -> {
                    var account = new Account();
                    account.email = "m" + (i == 7 ? 2 : i);
                    return table.equals("code") ? code(i, account.email) : account;
                })
                .toList();

        ExecutionSummary execution = jobs.complete(request(new StepBuilder("save")
                .chunk(10)
                .reader(ItemReader.of(entities))
                .writer(Artifact.named("jpaWriter"))
                .skip(BadItemException.class)
                .skipLimit(1)
                .build()));

        assertThat(jobs.query("select count(*), max(version) from " + table)).containsExactly("9|0");
        assertThat(jobs.rejects(execution)).singleElement().satisfies(reject -> {
            assertThat(reject.position()).contains("7");
            assertThat(reject.cause()).containsIgnoringCase("unique constraint");
        });
    }
}
