package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SearchTest {
    @ParameterizedTest
    @EnumSource
    void executionsAreFoundByParameterTimeInstanceAndState(Database database) {
        try (Night night = new Night(database).boot("")) {
            night.turnOn("break");
            ExecutionSummary first = night.run(JobRequest.of("note").with("text", "100% North"));
            ExecutionSummary second =
                    night.run(JobRequest.of("note").with("text", "1000 south").with("more", "north"));
            night.turnOff();
            night.run(JobRequest.restart(first.executionId()));
            night.turnOn("hold");
            var _ = night.room().launcher().start(JobRequest.of("other"));
            Function<ExecutionQuery.Condition, List<Long>> found = condition ->
                    night.room().explorer().executions(ExecutionQuery.latest(9).where(condition)).stream()
                            .map(ExecutionSummary::executionId)
                            .toList();

            assertThat(found.apply(new ExecutionQuery.Parameter(null, "NORTH"))).containsExactly(3L, 2L, 1L);
            assertThat(found.apply(new ExecutionQuery.Parameter("more", "north")))
                    .containsExactly(2L);
            assertThat(found.apply(new ExecutionQuery.Parameter("text", "100%")))
                    .containsExactly(3L, 1L);
            assertThat(found.apply(new ExecutionQuery.OfInstance(first.instanceId())))
                    .containsExactly(3L, 1L);
            assertThat(found.apply(new ExecutionQuery.Since(second.startedAt())))
                    .containsExactly(4L, 3L, 2L);
            assertThat(found.apply(new ExecutionQuery.Until(first.endedAt()))).containsExactly(1L);
            assertThat(found.apply(new ExecutionQuery.Unfinished())).containsExactly(2L);
            assertThat(found.apply(new ExecutionQuery.Running())).containsExactly(4L);
        }
    }
}
