package io.nightshift.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.spi.StepServices;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class SettingsIsolationTest {

    @Test
    void aJobUnderTestReachesOnlyTheDataSourcesThatTheTestConfigures() throws Exception {
        System.setProperty("nightshift.datasource.live", Database.SQLITE.newUrl());
        try (JobTester jobs = JobTester.on(Database.SQLITE)
                .configure(builder -> builder.set("datasource.archive", Database.SQLITE.newUrl()))) {
            StepBench step = jobs.inStep(Map.of());

            assertThat(step.<DataSource>call(setup -> StepServices.current().dataSource("archive")))
                    .isNotNull();
            assertThatThrownBy(() -> step.call(setup -> StepServices.current().dataSource("live")))
                    .hasMessageContaining("There is no data source 'live'");
        } finally {
            System.clearProperty("nightshift.datasource.live");
        }
    }
}
