package io.nightshift.job;

import static java.util.Objects.requireNonNull;

import io.nightshift.item.BadItemException;
import io.nightshift.spi.JobProperties;
import jakarta.batch.api.chunk.CheckpointAlgorithm;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of a step that reads, processes and writes chunks of items.
 *
 * <p>When a write fails for a cause that may be skipped, the step finds the item at fault, and stores the others.
 */
public final class ChunkStepBuilder extends AbstractStepBuilder<ChunkStepBuilder> {

    private final String size;
    private final Map<String, Artifact> streams;
    private final Exceptions skippable = new Exceptions("skippable-exception-classes");
    private final Exceptions retryable = new Exceptions("retryable-exception-classes");
    private @Nullable String skipLimit;
    private @Nullable Integer totalRetryLimit;
    private @Nullable Long timeLimit;
    private @Nullable Artifact checkpointAlgorithm;

    ChunkStepBuilder(Owner owner, String size, Map<String, Artifact> streams) {
        super(owner);
        this.size = size;
        this.streams = streams;
        property(JobProperties.ISOLATE, true);
    }

    /** Rejects an item that causes this exception or a subclass, and goes on. Needs a {@link #skipLimit}. */
    public ChunkStepBuilder skip(Class<? extends Exception> type) {
        skippable.included.add(type);
        return this;
    }

    /** Excepts a subclass from {@link #skip}. */
    public ChunkStepBuilder noSkip(Class<? extends Exception> type) {
        skippable.excluded.add(type);
        return this;
    }

    /**
     * How many items may be rejected, over all restarts and partitions. Without {@link #skip}, those that cause a
     * {@link BadItemException} are.
     */
    public ChunkStepBuilder skipLimit(int items) {
        skipLimit = Integer.toString(owner.atLeast(0, "the skip limit", items));
        return this;
    }

    /** As {@link #skipLimit(int)}, with the limit that a job parameter gives. */
    public ChunkStepBuilder skipLimitFromParameter(String parameter) {
        skipLimit = Values.parameter(parameter);
        return this;
    }

    /** Tries again after this exception or a subclass. If it may be skipped too, the item is skipped after its last try. */
    public ChunkStepBuilder retry(Class<? extends Exception> type) {
        retryable.included.add(type);
        return this;
    }

    /** Excepts a subclass from {@link #retry}. */
    public ChunkStepBuilder noRetry(Class<? extends Exception> type) {
        retryable.excluded.add(type);
        return this;
    }

    /** How often one item is tried, the first try included. By default three times. */
    public ChunkStepBuilder retryLimit(int attempts) {
        return property(JobProperties.RETRY_ATTEMPTS, owner.atLeast(1, "the retry limit", attempts));
    }

    /** How many retries the whole step may make. By default there is no such limit. */
    public ChunkStepBuilder totalRetryLimit(int retries) {
        totalRetryLimit = owner.atLeast(0, "the total retry limit", retries);
        return this;
    }

    /** Waits this long before a first retry, and twice as long before each further one, up to the longest wait. */
    public ChunkStepBuilder backOff(Duration first, Duration longest) {
        owner.require(first.compareTo(longest) <= 0, "the first back-off exceeds the longest. Swap them.");
        property(JobProperties.RETRY_BACKOFF, owner.duration("the back-off", first));
        return property(JobProperties.RETRY_MAX_BACKOFF, owner.duration("the back-off", longest));
    }

    /**
     * Processes this many items at once, for a processor that mostly waits. Order and checkpoints are kept. The processor
     * must be thread-safe, and runs outside the chunk's transaction.
     */
    public ChunkStepBuilder concurrency(int items) {
        owner.require(streams.containsKey("processor"), "concurrency is for a processor, and it has none.");
        return property(JobProperties.CONCURRENCY, owner.atLeast(1, "the concurrency", items));
    }

    /** Also ends a chunk once it has taken this long, in whole seconds. */
    public ChunkStepBuilder timeLimit(Duration limit) {
        timeLimit = owner.seconds("the chunk's time limit", limit);
        return this;
    }

    /** Lets a {@link CheckpointAlgorithm} end each chunk, in place of the chunk size. */
    public ChunkStepBuilder checkpointAlgorithm(Artifact algorithm) {
        checkpointAlgorithm = requireNonNull(algorithm);
        return this;
    }

    @Override
    ChunkStepBuilder self() {
        return this;
    }

    @Override
    XmlElement work(boolean partitioned) {
        check(partitioned);
        XmlElement chunk = XmlElement.of("chunk")
                .with("checkpoint-policy", checkpointAlgorithm == null ? null : "custom")
                .with("item-count", size)
                .with("time-limit", timeLimit)
                .with("skip-limit", skipLimit)
                .with("retry-limit", totalRetryLimit);
        for (var stream : streams.entrySet()) {
            String role = stream.getKey();
            chunk = chunk.add(stream.getValue()
                    .wrapped(artifact -> ExclusiveStream.guard(artifact, owner, role))
                    .toXml(role, owner));
        }
        if (checkpointAlgorithm != null) {
            chunk = chunk.add(checkpointAlgorithm.toXml("checkpoint-algorithm", owner));
        }
        boolean skipsBadItems = skipLimit != null && skippable.included.isEmpty();
        return chunk.addUnlessEmpty(
                        skippable.toXml(skipsBadItems ? Set.of(BadItemException.class) : skippable.included))
                .addUnlessEmpty(retryable.toXml(retryable.included));
    }

    private void check(boolean partitioned) {
        streams.forEach((role, artifact) -> owner.require(
                !(partitioned && artifact.sharesState()),
                "its partitions would share one " + role + " and mix up its state. Make a new one for each, with "
                        + role + "From(setup -> new ...)."));
        owner.require(
                skipLimit != null || skippable.isEmpty(),
                "it skips without a limit, so it could reject all its input and complete. Add skipLimit(...).");
        boolean tunesRetry = !retryable.isEmpty()
                || totalRetryLimit != null
                || has(JobProperties.RETRY_ATTEMPTS)
                || has(JobProperties.RETRY_BACKOFF);
        owner.require(
                !tunesRetry || !retryable.included.isEmpty(),
                "it has retry settings, but no exception to retry. Add retry(...).");
        owner.require(
                checkpointAlgorithm == null || timeLimit == null,
                "its checkpoint algorithm would ignore timeLimit(...). Remove one.");
        for (Exceptions filter : List.of(skippable, retryable)) {
            filter.included.forEach(type -> owner.require(
                    !filter.excluded.contains(type), type.getName() + " is both included and excepted. Remove one."));
        }
    }

    private static final class Exceptions {
        final Set<Class<?>> included = new LinkedHashSet<>();
        final Set<Class<?>> excluded = new LinkedHashSet<>();
        private final String tag;

        Exceptions(String tag) {
            this.tag = tag;
        }

        boolean isEmpty() {
            return included.isEmpty() && excluded.isEmpty();
        }

        XmlElement toXml(Set<Class<?>> includes) {
            return XmlElement.of(tag).add(entries("include", includes)).add(entries("exclude", excluded));
        }

        private static List<XmlElement> entries(String tag, Set<Class<?>> types) {
            return types.stream()
                    .map(type -> XmlElement.of(tag).with("class", type.getName()))
                    .toList();
        }
    }
}
