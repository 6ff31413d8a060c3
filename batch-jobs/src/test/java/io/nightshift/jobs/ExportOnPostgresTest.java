package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.Database;
import org.junit.jupiter.api.Test;

final class ExportOnPostgresTest extends ExportTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    @Test
    void aQueryMayHaveCastsAndTheQuestionMarkOperator() {
        jobs.complete(export("out.csv").with("query", "select '{\"a\": 1}'::jsonb ? 'a' as has"));

        assertThat(read(path("out.csv"))).isEqualTo("has\ntrue\n");
    }
}
