package io.nightshift.runtime.internal.launch;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.persistence.internal.LaunchTransaction;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.RunningJobs;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.jbatch.JobThread;
import io.nightshift.spi.InputFingerprint;
import io.nightshift.spi.Secrets;
import jakarta.persistence.PersistenceException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Admits requests and starts their threads. */
public final class Launcher implements JobLauncher {
    private final Engine engine;

    public Launcher(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Launch start(JobRequest request) {
        return launch(admit(request, Admission.Caller.LAUNCHER));
    }

    /** Starts or resumes the job that a step stands for. */
    public Launch startAsStep(JobRequest request, StepRun step) {
        StoredInstance parent = step.run().admitted().instance();
        return launch(admit(
                request,
                new Admission.Caller(
                        false,
                        parent.uid() + "/" + step.key().name() + "/"
                                + step.key().partition(),
                        parent.runId(),
                        "")));
    }

    /** Work that a caller adds to the transaction of its launch, around the decision. */
    public interface Around {
        Admission.Outcome apply(LaunchTransaction transaction, Supplier<Admission.Outcome> decision);
    }

    /** Starts or resumes the job for a firing. The occasion identifies the instance, unless the job declares what does. */
    public Launch startFiring(JobRequest request, String occasion, Around around) {
        return launch(admit(request, new Admission.Caller(false, "", 1, occasion), around));
    }

    /** Starts the job if it is admitted. */
    public Admission.Outcome admit(JobRequest request, Admission.Caller caller) {
        return admit(request, caller, (transaction, decision) -> decision.get());
    }

    private Admission.Outcome admit(JobRequest request, Admission.Caller caller, Around around) {
        RunningJobs running = engine.running();
        boolean needsPlace = caller.parent().isEmpty();
        boolean hasPlace = needsPlace && running.places().tryAcquire();
        Admission.Outcome outcome = null;
        try {
            var admission = new Admission(engine, request, caller, needsPlace && !hasPlace);
            outcome = running.admitting(() -> {
                Repository repository = engine.platform().repository();
                Optional<Admission.Busy> obstacle = running.recoverOthers().contains(admission.jobName())
                        ? repository.peek(admission::obstacle)
                        : Optional.empty();
                Admission.Outcome decided = obstacle.isPresent()
                        ? obstacle.get()
                        : repository.launch(
                                transaction -> around.apply(transaction, () -> admission.decide(transaction)));
                if (decided instanceof Admission.Running admitted) {
                    start(admitted.run(), new JobThread(admitted.run(), needsPlace, hasPlace), needsPlace);
                }
                return decided;
            });
            return outcome;
        } catch (InvalidRequestException e) {
            return new Admission.Refused(Secrets.ofProcess().mask(Faults.describe(e)));
        } catch (PersistenceException e) {
            throw new NightshiftException(
                    "The launch could not be recorded in "
                            + engine.platform().settings().database().shown() + ". " + Faults.describe(e),
                    e);
        } finally {
            if (hasPlace && !(outcome instanceof Admission.Running)) {
                running.places().release();
            }
        }
    }

    private void start(JobRun run, JobThread work, boolean topLevel) {
        engine.running().add(run);
        try {
            String name = "nightshift-" + run.admitted().instance().jobName() + "-" + run.executionId();
            if (topLevel) {
                engine.platform().runJob(name, work);
            } else {
                engine.platform().newThread(name, work).start();
            }
        } catch (OutOfMemoryError noThread) {
            engine.running().remove(run);
            throw noThread;
        }
    }

    private Launch launch(Admission.Outcome outcome) {
        return switch (outcome) {
            case Admission.Running(JobRun run) -> new Started(run, run.result().thenApply(LaunchResult.Finished::new));
            case Admission.Complete complete -> notStarted(alreadyComplete(complete));
            case Admission.Busy(StoredExecution live, String message) ->
                notStarted(new LaunchResult.AlreadyRunning(summary(live), message));
            case Admission.Refused(String message) -> notStarted(new LaunchResult.Refused(message));
        };
    }

    private static Launch notStarted(LaunchResult result) {
        return new NotStarted(CompletableFuture.completedFuture(result));
    }

    private LaunchResult alreadyComplete(Admission.Complete complete) {
        Repository repository = engine.platform().repository();
        for (InputFingerprint loaded :
                repository.instances().inputs(complete.instance().id()).keySet()) {
            if (loaded.hasChanged()) {
                return new LaunchResult.Refused(
                        loaded.file() + " has changed since instance "
                                + complete.instance().id() + " of job '"
                                + complete.instance().jobName()
                                + "' read it, and the new content was not loaded. To load the whole file again, in addition to what is there, ask for the next instance (--next).");
            }
        }
        return new LaunchResult.AlreadyComplete(
                summary(repository.launch(
                        transaction -> transaction.createNoop(complete.instance(), complete.parameters()))),
                complete.message());
    }

    private ExecutionSummary summary(StoredExecution execution) {
        return engine.platform()
                .repository()
                .history()
                .execution(execution.id())
                .orElseThrow();
    }

    private record Started(JobRun run, CompletableFuture<LaunchResult> result) implements Launch {
        @Override
        public OptionalLong executionId() {
            return OptionalLong.of(run.executionId());
        }

        @Override
        public List<StepSummary> progress() {
            return run.steps().progress();
        }

        @Override
        public void stop() {
            if (!result.isDone()) {
                run.stopper().stop();
            }
        }
    }

    private record NotStarted(CompletableFuture<LaunchResult> result) implements Launch {
        @Override
        public OptionalLong executionId() {
            return OptionalLong.empty();
        }

        @Override
        public List<StepSummary> progress() {
            return List.of();
        }

        @Override
        public void stop() {}
    }
}
