package io.nightshift.runtime.internal.launch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.persistence.internal.InstanceIdentity;
import io.nightshift.persistence.internal.LaunchTransaction;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.persistence.internal.StoredParameter;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.definition.Flows;
import io.nightshift.runtime.internal.definition.JobCatalog;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Restrictions;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.spi.JobProperties;
import jakarta.batch.operations.JobExecutionNotMostRecentException;
import jakarta.batch.runtime.BatchStatus;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decides, in one transaction, which instance a request means and whether it may run, and records the execution. */
public final class Admission {
    private final Engine engine;
    private final JobRequest request;
    private final Caller caller;
    private final JobDefinition job;
    private final boolean waiting;
    private final @Nullable StoredExecution restarted;
    private final boolean identified;
    private final Restrictions restrictions;
    private final SortedSet<String> wantedResources;
    private Parameters parameters;

    /**
     * Who launches.
     *
     * @param standard whether the standard's rules hold: no identity for plain job XML, and no inherited parameters
     * @param parent for a job run as a step, what tells that step from all others; else the empty string
     * @param occasion for a firing, what tells it from all others; else the empty string
     */
    public record Caller(boolean standard, String parent, long parentRunId, String occasion) {
        public static final Caller OPERATOR = new Caller(true, "", 1, "");
        static final Caller LAUNCHER = new Caller(false, "", 1, "");
    }

    /** What was decided. */
    public sealed interface Outcome {}

    /** The execution is recorded. */
    public record Running(JobRun run) implements Outcome {}

    /** Nothing was stored. */
    public sealed interface TurnedDown extends Outcome {
        String message();
    }

    /** The instance is complete. */
    public record Complete(StoredInstance instance, List<StoredParameter> parameters, String message)
            implements TurnedDown {}

    record Busy(StoredExecution live, String message) implements TurnedDown {}

    record Refused(String message) implements TurnedDown {}

    /**
     * Reads the job and checks all that can be checked without the repository's lock.
     *
     * @param waiting whether the execution will have to wait for a place
     */
    Admission(Engine engine, JobRequest request, Caller caller, boolean waiting) {
        this.engine = engine;
        this.request = request;
        this.caller = caller;
        this.waiting = waiting;
        var values = new LinkedHashMap<String, String>();
        if (request.target() instanceof JobRequest.Restart restart) {
            Repository repository = engine.platform().repository();
            restarted = repository
                    .executions()
                    .find(restart.executionId())
                    .orElseThrow(() -> Operations.noSuchExecution(restart.executionId()));
            long instanceId = restarted.instanceId();
            StoredInstance instance = repository.peek(stored -> stored.instance(instanceId));
            job = engine.catalog().toResume(instance);
            identified = instance.identified();
            if (!caller.standard() || !job.parameters().isEmpty()) {
                repository
                        .peek(stored -> stored.parameters(
                                stored.latestExecution(instanceId).id()))
                        .stream()
                        .filter(earlier ->
                                (!earlier.defaulted() || earlier.identifying()) && isStillAccepted(earlier.name()))
                        .forEach(earlier -> values.put(earlier.name(), earlier.value()));
            }
        } else {
            restarted = null;
            job = definition(engine, request.target());
            identified = !caller.standard() || declaresIdentity();
            if (caller.parentRunId() > 1 && declaresIdentity()) {
                values.put(JobParameters.RUN_ID, Long.toString(caller.parentRunId()));
            }
        }
        values.putAll(request.parameters());
        parameters = Parameters.of(job, values, identified);
        Restrictions own =
                Restrictions.of(engine.platform().settings(), requireNonNullElse(job.deployedAs(), job.name()));
        wantedResources = new TreeSet<>(own.resources());
        if (caller.parent().isEmpty()) {
            restrictions = own;
        } else {
            JobRun parent = Scope.current().run();
            parameters.requireNoneOf(parent.secrets());
            restrictions = own.within(parent.admitted().restrictions());
            wantedResources.removeAll(parent.admitted().restrictions().resources());
        }
        if (request.fromStep() != null) {
            job.step(request.fromStep());
        }
        if (!advancesDate()) {
            new Checks(engine).require(job, parameters);
        }
    }

    static JobDefinition definition(Engine engine, JobRequest.Target target) {
        JobCatalog catalog = engine.catalog();
        if (target instanceof JobRequest.Deployed deployed) {
            return catalog.deployed(deployed.name());
        }
        if (target instanceof JobRequest.XmlFile file) {
            return catalog.ofFile(file.path());
        }
        if (target instanceof JobRequest.Defined defined) {
            return catalog.of(defined.job());
        }
        if (target instanceof JobRequest.SingleStep single) {
            return catalog.deployed(single.jobName()).onlyStep(single.step());
        }
        long id = ((JobRequest.Restart) target).executionId();
        Repository repository = engine.platform().repository();
        return catalog.toResume(repository
                .instances()
                .find(repository
                        .executions()
                        .find(id)
                        .orElseThrow(() -> Operations.noSuchExecution(id))
                        .instanceId())
                .orElseThrow());
    }

    String jobName() {
        return job.name();
    }

    private boolean declaresIdentity() {
        return job.parameters().stream().anyMatch(ParameterSpec::isIdentifying);
    }

    private boolean isStillAccepted(String name) {
        return job.parameters().isEmpty()
                || name.equals(JobParameters.RUN_ID)
                || job.parameters().stream().anyMatch(spec -> spec.name().equals(name));
    }

    private boolean advancesDate() {
        return request.nextInstance()
                && restarted == null
                && parameters
                        .daily()
                        .filter(date -> !parameters.isGiven(date.name()))
                        .isPresent();
    }

    /** The live execution in the way, found without any lock, which a frozen or busy owner might be holding. */
    Optional<Busy> obstacle(LaunchTransaction repository) {
        return instance(repository)
                .map(instance -> repository.latestExecution(instance.id()))
                .filter(latest -> latest.isLive() && !restartsAnOlderExecution(latest))
                .map(this::busy)
                .or(() -> rival(repository, isExclusive()));
    }

    private boolean isExclusive() {
        return job.root().property(JobProperties.EXCLUSIVE).isPresent()
                && job.resolve(parameters.values())
                        .property(JobProperties.EXCLUSIVE)
                        .map(Boolean::parseBoolean)
                        .orElse(false);
    }

    /** The instance that the request means, or from which it goes on to the next. */
    private Optional<StoredInstance> instance(LaunchTransaction repository) {
        if (restarted != null) {
            return Optional.of(repository.instance(restarted.instanceId()));
        }
        if (!identified) {
            return Optional.empty();
        }
        if (advancesDate()) {
            return repository.latestInSeries(job.name(), identity(1).seriesKey());
        }
        String key = identity(1).key();
        Optional<StoredInstance> named = repository.instance(job.name(), key, parameters.runId());
        return request.nextInstance() && parameters.runId().isPresent()
                ? named.flatMap(earlier -> repository.instance(job.name(), key, OptionalLong.empty()))
                : named;
    }

    private boolean restartsAnOlderExecution(StoredExecution latest) {
        return restarted != null
                && caller.standard()
                && latest.id() != restarted.id()
                && !ExecutionSummary.NOOP.equals(latest.exitStatus());
    }

    private Busy busy(StoredExecution live) {
        return new Busy(
                live,
                "Instance " + live.instanceId() + " of job '" + job.name() + "' is already running, as execution "
                        + live.id() + " in " + live.owner() + ". Wait for it, or stop it.");
    }

    Outcome decide(LaunchTransaction repository) {
        boolean exclusive = isExclusive();
        if (identified || exclusive || restarted != null) {
            repository.lockJob(job.name());
        }
        if (advancesDate()) {
            advanceDate(repository);
        }
        Optional<StoredInstance> found = instance(repository);
        long runId = identified ? parameters.runId().orElse(1) : 1;
        if (found.isPresent()) {
            StoredExecution latest = repository.latestExecution(found.get().id());
            if (!(isOver(latest) && request.nextInstance() && restarted == null)) {
                return resume(repository, found.get(), latest, exclusive);
            }
            runId = found.get().runId() + 1;
        }
        Optional<Busy> rival = hindrance(repository, exclusive);
        if (rival.isPresent()) {
            return rival.get();
        }
        if (request.fromStep() != null) {
            throw new InvalidRequestException(
                    "Only a restart can begin at a step. Leave the step out to start the job.");
        }
        StoredInstance instance =
                repository.createInstance(job.name(), identified ? identity(runId) : null, job.deployedAs(), job.xml());
        return run(repository, instance, List.of(), Map.of());
    }

    /** Takes the date of the series' latest instance if that is unfinished, and otherwise the day after. */
    private void advanceDate(LaunchTransaction repository) {
        String name = parameters.daily().orElseThrow().name();
        Optional<StoredInstance> latest =
                repository.latestInSeries(job.name(), identity(1).seriesKey());
        if (latest.isPresent()) {
            LocalDate date = LocalDate.parse(requireNonNull(latest.get().seriesDate()));
            parameters = parameters.with(
                    name,
                    date.plusDays(isOver(repository.latestExecution(latest.get().id())) ? 1 : 0)
                            .toString());
        }
        new Checks(engine).require(job, parameters);
    }

    private InstanceIdentity identity(long runId) {
        return parameters.identity(declaresIdentity() ? "" : caller.parent() + caller.occasion(), runId);
    }

    private static boolean isOver(StoredExecution latest) {
        return latest.status() == BatchStatus.COMPLETED || latest.status() == BatchStatus.ABANDONED;
    }

    private Outcome resume(
            LaunchTransaction repository, StoredInstance instance, StoredExecution latest, boolean exclusive) {
        String subject = "Instance " + instance.id() + " of job '" + job.name() + "'";
        if (restarted != null && restartsAnOlderExecution(latest)) {
            throw new JobExecutionNotMostRecentException("Execution " + restarted.id()
                    + " is not the latest of its instance. Restart execution " + latest.id() + ".");
        }
        if (latest.isLive()) {
            return busy(latest);
        }
        if (latest.status() == BatchStatus.COMPLETED) {
            return new Complete(
                    instance, numbered(instance).stored(identified), subject + " is already complete, so no step ran.");
        }
        if (latest.status() == BatchStatus.ABANDONED) {
            throw new InvalidRequestException(
                    subject
                            + " was abandoned and cannot be resumed. To run the job again from the start, ask for the next instance (--next).");
        }
        if (job.resolve(parameters.values()).text("restartable").equalsIgnoreCase("false")) {
            throw new InvalidRequestException(
                    subject + " is unfinished, and the job is not restartable. Abandon execution " + latest.id()
                            + ", then ask for the next instance (--next).");
        }
        Optional<Busy> rival = hindrance(repository, exclusive);
        if (rival.isPresent()) {
            return rival.get();
        }

        if (restarted != null) {
            parameters.requireSameInstance(repository.parameters(latest.id()));
        }
        String from = request.fromStep();
        if (from != null) {
            Element resolved = job.resolve(parameters.values());
            repository.resetSteps(instance.id(), Flows.stepsFrom(resolved, from), Flows.topLevel(resolved, from));
        }
        List<StoredStep> states = repository.stepStates(instance.id());
        if (states.stream().anyMatch(step -> step.total().read() > 0)) {
            parameters = parameters.keepingFixed(repository.parametersOfLastCommit(instance.id()));
        }
        repository.resume(instance.id(), job.deployedAs(), job.xml());
        return run(repository, repository.instance(instance.id()), states, repository.jobContext(instance.id()));
    }

    /** What keeps the job from running now. Throws if that is its window. */
    private Optional<Busy> hindrance(LaunchTransaction repository, boolean exclusive) {
        if (restrictions.isClosed(engine.platform().clock())) {
            throw new InvalidRequestException("Job '" + job.name() + "' may run only in the window "
                    + restrictions.window() + ". Start it then, or change the setting job." + job.name() + ".window.");
        }
        for (String resource : wantedResources) {
            Optional<StoredExecution> holder = repository.lockResource(resource);
            if (holder.isPresent()) {
                return holder.map(live -> new Busy(
                        live,
                        "Job '" + job.name() + "' needs the resource '" + resource + "', which execution " + live.id()
                                + " of job '" + live.jobName() + "' holds. Wait for it, or stop it."));
            }
        }
        return rival(repository, exclusive);
    }

    private Optional<Busy> rival(LaunchTransaction repository, boolean exclusive) {
        return !exclusive
                ? Optional.empty()
                : repository
                        .liveExecution(job.name())
                        .map(live -> new Busy(
                                live,
                                "Job '" + job.name() + "' is exclusive, and execution " + live.id() + " is running in "
                                        + live.owner() + ". Wait for it, or stop it."));
    }

    private Parameters numbered(StoredInstance instance) {
        return identified && (instance.runId() != 1 || parameters.runId().isPresent())
                ? parameters.with(JobParameters.RUN_ID, Long.toString(instance.runId()))
                : parameters;
    }

    private Running run(
            LaunchTransaction repository,
            StoredInstance instance,
            List<StoredStep> states,
            Map<String, byte[]> jobContext) {
        Parameters effective = numbered(instance);
        Map<String, String> values = effective.revealed();
        List<StoredParameter> stored = effective.stored(identified);
        StoredExecution execution = repository.createExecution(instance, stored, waiting);
        wantedResources.forEach(resource -> repository.takeResource(resource, execution.id()));
        return new Running(new JobRun(
                engine,
                new JobRun.Admitted(
                        job,
                        job.resolve(values),
                        instance,
                        execution,
                        values,
                        StoredParameter.values(stored),
                        restrictions,
                        states,
                        jobContext)));
    }
}
