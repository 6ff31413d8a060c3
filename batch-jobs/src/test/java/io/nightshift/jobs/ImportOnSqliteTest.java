package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import org.junit.jupiter.api.Test;

final class ImportOnSqliteTest extends ImportTest {
    @Test
    void refusesWhatAColumnCannotGiveBack() {
        jobs.execute("create table t (id integer, a decimal(30,2), b real, c string, d json)");
        String csv = """
                id,a,b,c,d
                1,12345678901234567.89,,,
                2,,0.12345678901234567891,,
                3,,,007,
                4,,,,{x}
                5,1234567890123.45,0.1,abc,[1]
                """;

        ExecutionSummary execution = jobs.complete(load(csv).with("skip-limit", 4));

        assertThat(execution.step("load").counts().skipped()).isEqualTo(4);
        assertThat(rows()).containsExactly("5|1234567890123.45|0.1|abc|[1]");
    }
}
