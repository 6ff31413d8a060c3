package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.Reject;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Job;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Database.class)
class ExtraDataSourceTest {
    @org.junit.jupiter.params.Parameter
    Database database;

    private Nightshift nightshift;
    private DataSource second;

    /** Injects by name. */
    public static class ByName implements ItemWriter<Integer> {
        @Inject
        @Named("second")
        Instance<DataSource> second;

        @Override
        public void write(List<? extends Integer> items) throws SQLException {
            Rows.insert(second.get(), "target", items);
        }
    }

    @BeforeEach
    void start() throws SQLException {
        nightshift = Nightshift.builder()
                .ignoreAmbientSettings()
                .database(database.newUrl())
                .set("datasource.second", database.newUrl())
                .start();
        second = nightshift
                .bean(BeanManager.class)
                .createInstance()
                .select(DataSource.class, jakarta.enterprise.inject.literal.NamedLiteral.of("second"))
                .get();
        for (DataSource each : List.of(second, nightshift.dataSource())) {
            try (Connection connection = each.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("create table target (id bigint unique)");
            }
        }
    }

    @AfterEach
    void stop() {
        nightshift.close();
    }

    private ExecutionSummary run(Job job) {
        return ((LaunchResult.Finished) nightshift.launcher().run(JobRequest.of(job))).execution();
    }

    private static long count(DataSource dataSource, String table) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select count(*) from " + table)) {
            row.next();
            return row.getLong(1);
        }
    }

    @Test
    void badItemsAreIsolatedThereWhileTheJobsDatabaseIsRead() throws SQLException {
        Rows.insert(second, "target", List.of(4, 13));

        ExecutionSummary run = run(Xml.chunk(
                        "item-count='10'",
                        "<skippable-exception-classes><include class='java.sql.SQLException'/></skippable-exception-classes>",
                        true)
                .reading(20)
                .shared("processor", Rows.processor(item -> count(nightshift.dataSource(), "target")))
                .with("writer", setup -> setup.bean(ByName.class)));

        assertThat(run.failures()).isEmpty();
        assertThat(nightshift.explorer().rejects(run.executionId(), 0, 10))
                .extracting(Reject::content)
                .containsExactly("4", "13");
        assertThat(count(second, "target")).isEqualTo(20);
        assertThat(count(second, "nightshift_commit_marker")).isZero();
    }

    @Test
    void readingThereIsPlainAndLeavesNoMarker() throws SQLException {
        ExecutionSummary run = run(Xml.chunk("", "", false)
                .reading(20)
                .shared("processor", Rows.processor(item -> count(second, "target"))));

        assertThat(run.failures()).isEmpty();
        assertThat(count(nightshift.dataSource(), "target")).isEqualTo(20);
        assertThatThrownBy(() -> count(second, "nightshift_commit_marker")).isInstanceOf(SQLException.class);
    }

    @Test
    void aChunkThatWritesToBothDatabasesIsRefusedWhole() throws SQLException {
        ExecutionSummary run = run(Xml.chunk("", "", false)
                .reading(5)
                .shared("processor", Rows.processor(item -> Rows.insert(second, "target", List.of(item)))));

        assertThat(run.failures())
                .singleElement()
                .extracting(Failure::message)
                .asString()
                .contains("both the job's database and the data source 'second'");
        assertThat(count(second, "target") + count(nightshift.dataSource(), "target"))
                .isZero();
    }
}
