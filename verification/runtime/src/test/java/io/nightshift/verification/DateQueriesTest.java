package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.testkit.Database;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Visit;
import io.nightshift.verification.support.Xml;
import jakarta.persistence.EntityManager;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A JPQL condition on dates selects the same rows on both databases, whoever wrote them and in whichever spelling. */
class DateQueriesTest extends OnBothDatabases {
    @BeforeEach
    void visits() {
        String stamp = database == Database.SQLITE ? "timestamp" : "timestamptz";
        jobs.execute(
                "create table visit (id bigint primary key, paid date, seen timestamp, stamp " + stamp + ");"
                        + "insert into visit values (1, '2026-01-31', '2026-01-31 22:00:05', '2026-01-31T22:00:00+09:00'), (2, '2026-03-28', '2026-01-31T09:00', '2026-01-31T14:00:00Z')");
        jobs.complete(Xml.job("<step id='s'><batchlet ref='b'/></step>").tasklet("b", step -> {
            var visit = new Visit();
            visit.id = 3;
            visit.paid = LocalDate.of(2026, 4, 2);
            visit.seen = LocalDateTime.parse("2026-01-31T12:00:00.000001");
            visit.stamp = Instant.parse("2026-01-31T13:30:00Z");
            StepServices.current().entityManager().persist(visit);
            return RepeatStatus.FINISHED;
        }));
    }

    private static List<Long> matching(String condition, Object... arguments) {
        TypedQuery<Long> query = jobs.nightshift()
                .bean(EntityManager.class)
                .createQuery("select v.id from Visit v where " + condition + " order by v.id", Long.class);
        for (int i = 0; i < arguments.length; i++) {
            query.setParameter(i + 1, arguments[i]);
        }
        return query.getResultList();
    }

    @Test
    void partsOfDatesAreNumbers() {
        assertThat(matching("extract(month from v.paid) = 3")).containsExactly(2L);
        assertThat(matching("extract(day from v.paid) = ?1", 28)).containsExactly(2L);
        assertThat(matching("extract(quarter from v.paid) = 2")).containsExactly(3L);
        assertThat(matching("year(v.paid) > 2030")).isEmpty();
        assertThat(matching("hour(v.seen) = 22 and second(v.seen) = 5")).containsExactly(1L);
        assertThat(matching("cast(v.seen as LocalDate) = v.paid")).containsExactly(1L);
    }

    @Test
    void datesCanBeAddedToAndSubtracted() {
        assertThat(matching("v.paid - 5 day = ?1", LocalDate.of(2026, 3, 28))).containsExactly(3L);
        assertThat(matching("v.paid + 1 month = ?1", LocalDate.of(2026, 2, 28))).containsExactly(1L);
        assertThat(matching("(v.paid - date 2026-01-31) by day = 56")).containsExactly(2L);
    }

    @Test
    void timesCompareAsMoments() {
        LocalDateTime noon = LocalDateTime.parse("2026-01-31T12:00");

        assertThat(matching("v.seen > ?1", noon)).containsExactly(1L, 3L);
        assertThat(matching("v.seen = ?1", noon.minusHours(3))).containsExactly(2L);
        assertThat(matching("v.seen between ?1 and ?2", noon.minusHours(3), noon))
                .containsExactly(2L);
        assertThat(matching("v.stamp < ?1", Instant.parse("2026-01-31T13:45:00Z")))
                .containsExactly(1L, 3L);
    }

    @Test
    void arithmeticThatSqliteWouldGetWrongIsRefused() {
        if (database == Database.SQLITE) {
            assertThatThrownBy(() -> matching("v.seen + 1 hour > v.seen"))
                    .hasStackTraceContaining("pass it as a parameter");
        } else {
            assertThat(matching("v.seen + 1 hour > v.seen")).hasSize(3);
        }
    }
}
