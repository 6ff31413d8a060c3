package io.nightshift.verification.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Everyday use reads next to nothing of a long history. {@link MillionStepsBenchmark} times the same uses. */
class LongHistoryTest {
    private static final int STEP_EXECUTIONS = 60_000;
    /** Room for the watch over leases, which runs by the clock. */
    private static final int SLACK = 1_000;
    /** PostgreSQL may change to a generic plan after a statement's tenth run. */
    private static final int WARM_UP = 12;

    @ParameterizedTest
    @EnumSource
    void tenTimesTheHistoryTakesNoMoreWork(Database database) throws Exception {
        Map<Use, Long> small = work(database, STEP_EXECUTIONS / 10);
        Map<Use, Long> large = work(database, STEP_EXECUTIONS);

        assertThat(large)
                .allSatisfy(
                        (use, amount) -> assertThat(amount).as(use.name()).isLessThan(small.get(use) * 3 / 2 + SLACK));
    }

    private static Map<Use, Long> work(Database database, int stepExecutions) throws Exception {
        String url = Seed.repository(database, database.newUrl(), stepExecutions);
        var meter = new Meter(database, url);
        var work = new EnumMap<Use, Long>(Use.class);
        try (Nightshift nightshift = Seed.open(url)) {
            for (Use use : Use.values()) {
                for (int i = 0; i < (use == Use.HUNDRED_COMMITS ? 0 : WARM_UP); i++) {
                    use.on(nightshift);
                }
                work.put(use, meter.measure(() -> use.on(nightshift)));
            }
            ExecutionQuery search = ExecutionQuery.latest(1).where(new ExecutionQuery.Parameter(null, "absent"));
            assertThat(meter.measure(() -> nightshift.explorer().executions(search)))
                    .as("a search of every parameter, which shows that the meter sees a walk")
                    .isGreaterThan(stepExecutions / 2);
        }
        return work;
    }
}
