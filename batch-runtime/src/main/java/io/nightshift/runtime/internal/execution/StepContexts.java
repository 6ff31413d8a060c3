package io.nightshift.runtime.internal.execution;

import io.nightshift.context.ExecutionContext;
import io.nightshift.persistence.internal.StepState;
import jakarta.batch.runtime.context.StepContext;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The three things that a step's artifacts may change and that roll back with it: user data and the two contexts. */
public final class StepContexts {
    public static final String USER_DATA = "the step's persistent user data";
    private static final String CONTEXT = "the step's context";

    private final StepContext standard;
    private final Serializer serializer;
    private final Map<String, Serializable> values;
    private final JobContextView job;

    /** The three, serialised. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
    public record Snapshot(byte @Nullable [] userData, byte @Nullable [] context, Map<String, byte @Nullable []> job) {}

    StepContexts(StepContext standard, StepState state, JobContextView job, Serializer serializer) {
        this.standard = standard;
        this.serializer = serializer;
        this.job = job;
        this.values = serializer.readMap(state.context(), CONTEXT);
        standard.setPersistentUserData(serializer.read(state.userData(), USER_DATA));
    }

    public ExecutionContext step() {
        return new ExecutionContext(values);
    }

    public JobContextView job() {
        return job;
    }

    public Snapshot snapshot() {
        return new Snapshot(
                serializer.write(standard.getPersistentUserData(), USER_DATA),
                serializer.writeMap(values, CONTEXT),
                job.snapshot());
    }

    public void restore(Snapshot snapshot) {
        standard.setPersistentUserData(serializer.read(snapshot.userData(), USER_DATA));
        values.clear();
        values.putAll(serializer.readMap(snapshot.context(), CONTEXT));
        job.restore(snapshot.job());
    }

    /** Copies the keys that the step's context has to the job's. */
    void promote(String keys) {
        for (String key : keys.split(",", -1)) {
            Serializable value = values.get(key.strip());
            if (value != null) {
                job.context().put(key.strip(), value);
            }
        }
    }
}
