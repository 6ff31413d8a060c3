package io.nightshift.jobs.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.jobs.Entities.Account;
import io.nightshift.testkit.Database;
import org.junit.jupiter.api.Test;

final class JpaOnPostgresTest extends JpaTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    @Test
    void aChunksChangesGoOutInOneStatement() {
        accounts(25);

        jobs.complete(closing(JpaReader.of(Account.class), _ -> true));

        assertThat(
                        jobs.query(
                                "select count(*), count(distinct cmin::text) from account where status = 'DONE' and version = 1"))
                .containsExactly("25|1");
    }

    @Test
    void aVersionThatAnotherWriterHasRaisedFailsTheChunk() {
        accounts(25);

        String failure = failure(closing(JpaReader.of(Account.class), account -> {
            if (account.id == 20) {
                jobs.execute("update account set version = 1, status = 'HELD' where id = 20");
            }
            return true;
        }));

        assertThat(failure).contains("changed or deleted by someone else", "20");
        assertThat(jobs.query("select status, count(*) from account group by 1 order by 1"))
                .containsExactly("HELD|1", "NEW|24");
    }
}
