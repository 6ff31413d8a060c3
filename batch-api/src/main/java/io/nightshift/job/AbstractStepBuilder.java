package io.nightshift.job;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.ListenerTypes;
import jakarta.batch.api.listener.StepListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of every kind of step.
 *
 * @param <B> the builder
 */
public abstract sealed class AbstractStepBuilder<B> permits TaskletStepBuilder, ChunkStepBuilder, JobStepBuilder {

    final Owner owner;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<Artifact> listeners = new ArrayList<>();
    private final Set<String> promoted = new LinkedHashSet<>();
    private @Nullable Integer startLimit;
    private boolean allowStartIfComplete;
    private @Nullable Partitions partitions;

    AbstractStepBuilder(Owner owner) {
        this.owner = owner;
    }

    abstract B self();

    /** The {@code batchlet} or {@code chunk} element. */
    abstract XmlElement work(boolean partitioned);

    /** Adds an object, shared by all executions, that implements any of the standard's listeners for steps and items. */
    public B listener(Object listener) {
        checkListener(listener.getClass());
        return listener(Artifact.shared(listener));
    }

    public B listener(Class<?> listener) {
        checkListener(listener);
        return listener(Artifact.of(listener));
    }

    public B listener(Artifact listener) {
        listeners.add(requireNonNull(listener));
        return self();
    }

    /** Fails the job rather than start this step more often within one instance. */
    public B startLimit(int starts) {
        startLimit = owner.atLeast(1, "the start limit", starts);
        return self();
    }

    /** Whether a restart of the job runs this step again, from its beginning, though it completed. */
    public B allowStartIfComplete(boolean allow) {
        allowStartIfComplete = allow;
        return self();
    }

    /** Fails the job if this step runs for longer. */
    public B timeout(Duration limit) {
        return property(JobProperties.TIMEOUT, owner.duration("the time-out", limit));
    }

    /** The time that one chunk or call may take, in whole seconds; zero for no limit. By default three minutes. */
    public B transactionTimeout(Duration limit) {
        return property(JobProperties.TRANSACTION_TIMEOUT, owner.seconds("the transaction time-out", limit));
    }

    /** Copies these keys from the step's context to the job's when the step completes. */
    public B promote(String... keys) {
        for (String key : keys) {
            owner.require(
                    !key.isEmpty() && !key.contains(",") && key.equals(key.strip()),
                    "the key \"" + key + "\" cannot be promoted. Use one without commas or spaces around it.");
            promoted.add(key);
        }
        return property(JobProperties.PROMOTE, String.join(",", promoted));
    }

    /** Runs the step once for each partition, in parallel, each with artifacts and a checkpoint of its own. */
    public B partitions(Partitions plan) {
        partitions = requireNonNull(plan);
        return self();
    }

    /** Sets a step property to the value's text, which is never evaluated. */
    public B property(String name, Object value) {
        properties.put(name, Values.text(value));
        return self();
    }

    /**
     * Checks the step and freezes it.
     *
     * @throws InvalidRequestException saying what is wrong with it
     */
    public Step build() {
        XmlElement step = XmlElement.of("step")
                .with("id", owner.name())
                .with("start-limit", startLimit)
                .with("allow-start-if-complete", allowStartIfComplete ? true : null)
                .addUnlessEmpty(XmlElement.properties(properties))
                .addUnlessEmpty(Artifact.listeners(listeners, owner))
                .add(work(partitions != null));
        return new Step(owner, partitions == null ? step : step.add(partitions.toXml(owner)));
    }

    boolean has(String property) {
        return properties.containsKey(property);
    }

    private void checkListener(Class<?> type) {
        if (StepListener.class.isAssignableFrom(type)) {
            return;
        }
        owner.require(
                ListenerTypes.OF_CHUNK.stream().anyMatch(listener -> listener.isAssignableFrom(type)),
                type.getName() + " is no listener for a step. Implement StepListener or an interface in"
                        + " jakarta.batch.api.chunk.listener; to name a bean, use Artifact.named(...).");
        owner.require(
                this instanceof ChunkStepBuilder,
                type.getName() + " listens to chunks or items, which this step does not have. Use a StepListener.");
    }
}
