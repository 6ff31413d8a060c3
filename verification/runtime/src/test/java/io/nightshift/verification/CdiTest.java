package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.context.JobScoped;
import io.nightshift.context.StepScoped;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.parameter.JobParameters;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import io.nightshift.verification.support.Account;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.api.listener.AbstractJobListener;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.context.JobContext;
import jakarta.batch.runtime.context.StepContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CdiTest extends OnBothDatabases {
    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    @BeforeEach
    void forget() {
        EVENTS.clear();
    }

    private static Xml steps(Class<?>... artifacts) {
        var body = new StringBuilder();
        for (int i = 0; i < artifacts.length; i++) {
            body.append("<step id='s" + i + "'" + (i + 1 < artifacts.length ? " next='s" + (i + 1) + "'" : "")
                    + "><batchlet ref='" + artifacts[i].getName() + "'><properties><property name='size' value='"
                    + (i + 1) + "'/></properties></batchlet></step>");
        }
        return Xml.job(body.toString());
    }

    /** Tells its instances apart, and notes their ends. */
    abstract static class Counter {
        private int count;

        int next() {
            return ++count;
        }
    }

    @JobScoped
    static class PerJob extends Counter {
        @Inject
        JobParameters parameters;

        String label() {
            return parameters.getString("label");
        }

        @PreDestroy
        void end() {
            EVENTS.add("job bean ends");
        }
    }

    @StepScoped
    static class PerStep extends Counter {
        @PreDestroy
        void end() {
            EVENTS.add("step bean ends");
        }
    }

    @RequestScoped
    static class PerRequest extends Counter {}

    @ApplicationScoped
    static class Shared {
        @Inject
        JobContext job;

        @Inject
        StepContext step;

        String where() {
            return job.getExecutionId() + " " + step.getStepName();
        }
    }

    @Dependent
    static class UsesScopes implements Tasklet {
        @Inject
        PerJob perJob;

        @Inject
        PerStep perStep;

        @Inject
        PerRequest perRequest;

        @Inject
        @BatchProperty
        Integer size;

        @PostConstruct
        void begin() {
            EVENTS.add("made " + size);
        }

        @Override
        public RepeatStatus execute(StepContribution step) {
            EVENTS.add(perJob.label() + " " + perJob.next() + " " + perStep.next() + " " + perStep.next() + " "
                    + (perRequest.next() > 0));
            return RepeatStatus.FINISHED;
        }

        @PreDestroy
        void end() {
            EVENTS.add("destroyed " + size);
        }
    }

    @Test
    void scopedBeansLiveAsLongAsTheirJobOrStepAndSeeItsParameters() {
        jobs.complete(JobRequest.of(steps(UsesScopes.class, UsesScopes.class)).with("label", "a"));
        assertThat(EVENTS)
                .containsExactly(
                        "made 1",
                        "a 1 1 2 true",
                        "step bean ends",
                        "destroyed 1",
                        "made 2",
                        "a 2 1 2 true",
                        "step bean ends",
                        "destroyed 2",
                        "job bean ends");

        jobs.complete(JobRequest.of(steps(UsesScopes.class)).with("label", "b"));
        assertThat(EVENTS).contains("b 1 1 2 true");
    }

    @Dependent
    static class UsesShared extends AbstractBatchlet {
        @Inject
        Shared shared;

        @Override
        public String process() {
            return shared.where();
        }
    }

    @Test
    void anApplicationScopedBeanSeesEachJobsOwnContexts() {
        for (int round = 0; round < 2; round++) {
            ExecutionSummary run = jobs.complete(
                    JobRequest.of(steps(UsesShared.class, UsesShared.class)).next());

            assertThat(run.steps())
                    .extracting(StepSummary::exitStatus)
                    .containsExactly(run.executionId() + " s0", run.executionId() + " s1");
        }
    }

    /** No bean, yet injected and intercepted. */
    public static class Transfers extends AbstractBatchlet {
        @Inject
        DataSource dataSource;

        @Inject
        EntityManager entities;

        @Inject
        JobParameters parameters;

        @Inject
        @BatchProperty
        @SuppressWarnings("UnnecessaryAssignment") // The default is what is tested.
        int unset = 7;

        @Override
        @Transactional
        public String process() throws SQLException {
            Rows.insert(dataSource, "target", List.of(unset));
            entities.persist(new Account(1, "a"));
            entities.flush();
            if (parameters.getBoolean("fail")) {
                throw new IllegalStateException("undo both");
            }
            return null;
        }
    }

    @Test
    void jdbcAndJpaCommitOrRollBackTogetherUnderTransactional() {
        assertThat(failure(jobs.run(JobRequest.of(steps(Transfers.class)).with("fail", true))))
                .contains("undo both");
        assertThat(stored()).isEmpty();
        assertThat(stored("account")).isEmpty();

        jobs.complete(JobRequest.of(steps(Transfers.class)).with("fail", false));
        assertThat(stored()).containsExactly(7);
        assertThat(stored("account")).containsExactly(1);
    }

    /** Written as for a server, and without a scope. */
    @Named
    public static class ServerStyle implements Tasklet {
        @PersistenceContext
        EntityManager entities;

        @Resource
        DataSource dataSource;

        @Override
        public RepeatStatus execute(StepContribution step) throws SQLException {
            entities.persist(new Account(1, "a"));
            Rows.insert(dataSource, "target", List.of(2));
            return RepeatStatus.FINISHED;
        }
    }

    @Test
    void anArtifactWrittenForAServerIsFoundAndInjected() {
        jobs.complete(Xml.job("<step id='s'><batchlet ref='serverStyle'/></step>"));

        assertThat(stored("account")).containsExactly(1);
        assertThat(stored()).containsExactly(2);
    }

    @Dependent
    static class UsesArchive extends AbstractBatchlet {
        @Inject
        @Named("archive")
        DataSource archive;

        @Override
        public String process() {
            return archive.toString();
        }
    }

    @Test
    void aDataSourceThatIsNotConfiguredFailsOnlyItsJobAndNamesTheSetting() {
        assertThat(failure(jobs.run(steps(UsesArchive.class)))).contains("Set datasource.archive");
    }

    @Test
    void persistingOutsideATransactionFailsRatherThanVanishes() {
        assertThat(failure(jobs.run(Xml.job("<step id='s'><batchlet ref='b'/></step>")
                        .batchlet("b", () -> {
                            StepServices.current().entityManager().persist(new Account(1, "a"));
                            return null;
                        }))))
                .contains("persist needs a transaction");
    }

    @Dependent
    static class CannotBeMade extends AbstractJobListener implements Tasklet {
        @PostConstruct
        void begin() {
            throw new IllegalStateException("no licence file");
        }

        @Override
        public RepeatStatus execute(StepContribution step) {
            return RepeatStatus.FINISHED;
        }
    }

    @Test
    void aCreationErrorIsTheRecordedCause() {
        assertThat(failure(jobs.run(steps(CannotBeMade.class))))
                .contains("batchlet", "could not be made", "no licence file");

        ExecutionSummary run = jobs.run(Xml.job("<listeners><listener ref='" + CannotBeMade.class.getName()
                + "'/></listeners>" + steps(UsesShared.class).body()));
        assertThat(run.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(failure(run)).contains("listener", "no licence file");
    }

    @Test
    void aBatchletThatLeaksATransactionFailsAndCommitsNothing() {
        ExecutionSummary run =
                jobs.run(Xml.job("<step id='s'><batchlet ref='b'/></step>").batchlet("b", () -> {
                    jobs.nightshift().bean(UserTransaction.class).begin();
                    Rows.insert("target", 1);
                    return null;
                }));

        assertThat(jobs.nightshift()
                        .explorer()
                        .execution(run.executionId())
                        .orElseThrow()
                        .status())
                .isEqualTo(BatchStatus.FAILED);
        assertThat(failure(run)).contains("left it open");
        assertThat(stored()).isEmpty();
    }
}
