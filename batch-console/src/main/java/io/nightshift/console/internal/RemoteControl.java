package io.nightshift.console.internal;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobFlow;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.spi.Names;
import io.nightshift.spi.Secrets;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The operations as far as remote callers may use them. Every face goes through here to change a job. */
public record RemoteControl(ControlRoom room) {
    /** Whether it may be started remotely. One that takes a path would let callers read or write the server's files. */
    public boolean offers(JobDescription job) {
        return job.parameters().stream().noneMatch(parameter -> parameter.type() == ParameterType.PATH)
                || room.remoteAccess().jobs().contains(job.name());
    }

    public JobDescription job(String name) {
        List<JobDescription> jobs = room.operations().jobs();
        return jobs.stream()
                .filter(job -> job.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Response.Status.NOT_FOUND,
                        "There is no job '" + name + "'."
                                + Names.hint(
                                        name,
                                        jobs.stream().map(JobDescription::name).toList())));
    }

    public ExecutionSummary execution(long id) {
        return room.explorer()
                .execution(id)
                .orElseThrow(() -> new Refusal(
                        Response.Status.NOT_FOUND, "There is no execution " + id + ". It may have been purged."));
    }

    /** The deployed job that an execution ran; empty if it ran XML of its own, or the job is gone. */
    public Optional<JobDescription> deployed(JobFlow flow) {
        return room.operations().jobs().stream()
                .filter(job -> job.name().equals(flow.deployedAs()))
                .findFirst();
    }

    /** Returns the new execution's id. */
    public long start(String name, Map<String, String> parameters, boolean next) {
        JobDescription job = job(name);
        requireOffered(job);
        JobRequest request = JobRequest.of(name).with(withoutReferences(job, parameters));
        return launch(next ? request.next() : request);
    }

    /** Returns the new execution's id. A job that is not offered may still be resumed, exactly as it was. */
    public long restart(long id, Map<String, String> parameters, @Nullable String fromStep) {
        execution(id);
        JobDescription job = deployed(room.monitor().flow(id))
                .orElseThrow(() -> new Refusal(
                        Response.Status.FORBIDDEN,
                        "Execution " + id
                                + " did not run a job that is deployed here. Restart it with the command line."));
        boolean fromCheckpoint = fromStep == null || fromStep.isEmpty();
        if (!parameters.isEmpty() || !fromCheckpoint) {
            requireOffered(job);
        }
        JobRequest request = JobRequest.restart(id).with(withoutReferences(job, parameters));
        return launch(fromCheckpoint ? request : request.from(requireNonNull(fromStep)));
    }

    public void stop(long id) {
        change(id, room.operations()::stop);
    }

    public void abandon(long id) {
        change(id, room.operations()::abandon);
    }

    private void change(long id, LongConsumer operation) {
        execution(id);
        try {
            operation.accept(id);
        } catch (InvalidRequestException wrongState) {
            throw new Refusal(Response.Status.CONFLICT, String.valueOf(wrongState.getMessage()));
        }
    }

    private void requireOffered(JobDescription job) {
        if (!offers(job)) {
            throw new Refusal(
                    Response.Status.FORBIDDEN,
                    "Job '" + job.name()
                            + "' takes a path on the server, so remote callers cannot give it parameters. To allow that, add it to the setting remote-jobs.");
        }
    }

    private static Map<String, String> withoutReferences(JobDescription job, Map<String, String> parameters) {
        for (ParameterSpec spec : job.parameters()) {
            if (spec.isSecret() && Secrets.isReference(parameters.getOrDefault(spec.name(), ""))) {
                throw new Refusal(
                        Response.Status.FORBIDDEN,
                        "Parameter '" + spec.name()
                                + "': a remote caller cannot refer to the server's variables and files. Give the value itself.");
            }
        }
        return parameters;
    }

    private long launch(JobRequest request) {
        Launch launch = room.launcher().start(request);
        return launch.executionId().orElseThrow(() -> {
            LaunchResult result = launch.result().join();
            if (result instanceof LaunchResult.Refused refused) {
                return new Refusal(Response.Status.BAD_REQUEST, refused.message());
            }
            return new Refusal(
                    Response.Status.CONFLICT,
                    result instanceof LaunchResult.AlreadyRunning running
                            ? running.message()
                            : ((LaunchResult.AlreadyComplete) result).message()
                                    + " To run it again, ask for the next instance.");
        });
    }
}
