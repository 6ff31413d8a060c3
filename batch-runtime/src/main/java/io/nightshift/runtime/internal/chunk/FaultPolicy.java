package io.nightshift.runtime.internal.chunk;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.spi.Durations;
import io.nightshift.spi.JobProperties;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A chunk step's skip and retry rules. Its limits hold across restarts and partitions. */
final class FaultPolicy {
    private static final int DEFAULT_ATTEMPTS = 3;
    private static final Duration DEFAULT_MAX_BACKOFF = Duration.ofSeconds(30);

    private final StepRun step;
    private final Predicate<Exception> skippable;
    private final Predicate<Exception> retryable;
    private final Predicate<Exception> noRollback;
    private final long skipLimit;
    private final long retryLimit;
    private final int attempts;
    private final Duration backoff;
    private final Duration maxBackoff;

    FaultPolicy(StepRun step, Element chunk) {
        this.step = step;
        ClassLoader loader = step.run().engine().platform().classLoader();
        skippable = classes(chunk.inside("skippable-exception-classes"), loader);
        retryable = classes(chunk.inside("retryable-exception-classes"), loader);
        noRollback = classes(chunk.inside("no-rollback-exception-classes"), loader);
        skipLimit = limit(chunk.attribute("skip-limit"));
        retryLimit = limit(chunk.attribute("retry-limit"));
        attempts = step.element()
                .property(JobProperties.RETRY_ATTEMPTS)
                .map(Integer::parseInt)
                .orElse(DEFAULT_ATTEMPTS);
        backoff = step.element()
                .property(JobProperties.RETRY_BACKOFF)
                .map(Durations::parse)
                .orElse(Duration.ZERO);
        maxBackoff = step.element()
                .property(JobProperties.RETRY_MAX_BACKOFF)
                .map(Durations::parse)
                .orElse(DEFAULT_MAX_BACKOFF);
    }

    static boolean toleratesFaults(Element chunk) {
        return !chunk.inside("skippable-exception-classes").isEmpty()
                || !chunk.inside("retryable-exception-classes").isEmpty();
    }

    /** Whether the failure is an item's own, and of a kind that the step skips. */
    boolean isSkippable(Exception e) {
        return skippable.test(e)
                && !Faults.isFatal(e)
                && !Faults.isSystemFault(e)
                && !step.transaction().hasTimedOut();
    }

    boolean isRetryable(Exception e) {
        return retryable.test(e);
    }

    boolean needsNoRollback(Exception e) {
        return noRollback.test(e);
    }

    /** Counts a skip, if the kind of failure and the limit allow one. */
    boolean grantSkip(Exception e) {
        return isSkippable(e) && step.takeSkip(skipLimit);
    }

    /** Counts a retry, if the kind of failure and the limit allow one. */
    boolean grantRetry(Exception e) {
        return retryable.test(e) && !Faults.isFatal(e) && step.takeRetry(retryLimit);
    }

    /** The same, for something that has failed that often and has only so many attempts. */
    boolean grantRetry(Exception e, int failures) {
        return failures < attempts && grantRetry(e);
    }

    /** Waits before the retry that follows that many failures in a row. */
    void backOff(int failures) throws InterruptedException {
        long millis = (long) Math.min((double) maxBackoff.toMillis(), backoff.toMillis() * Math.pow(2, failures - 1));
        if (millis > 0) {
            Thread.sleep(millis);
        }
    }

    /** Records the failure of these slots as what ends the step, unless it is forgiven later. */
    void blame(List<Slot> slots, Exception e) {
        boolean badItem = Faults.find(e, BadItemException.class).isPresent() && !Faults.isFatal(e);
        if ((Faults.isFatal(e) && Faults.find(e, NightshiftException.class).isPresent())
                || Faults.isConnectionLoss(e)) {
            step.blame().exactly(e, null);
            return;
        }
        String first = slots.get(0).position();
        String where = slots.size() == 1
                ? first
                : "Writing " + first + " to " + slots.getLast().position();
        String limit = isSkippable(e) && skipLimit > 0 && skipLimit < Long.MAX_VALUE
                ? " The skip limit (" + skipLimit + ") is reached."
                : "";
        String advice = badItem || isSkippable(e) ? " Correct it, then run the job again." : "";
        step.blame().exactly(e, where + ": " + Faults.sentence(Faults.describe(e)) + limit + advice);
    }

    private static long limit(@Nullable String attribute) {
        return attribute == null ? Long.MAX_VALUE : Long.parseLong(attribute);
    }

    private static Predicate<Exception> classes(List<Element> filter, ClassLoader loader) {
        var included = new ArrayList<Class<?>>();
        var excluded = new ArrayList<Class<?>>();
        for (Element rule : filter) {
            String name = rule.text("class").strip();
            try {
                if (!name.isEmpty()) {
                    (rule.is("include") ? included : excluded).add(Class.forName(name, false, loader));
                }
            } catch (ClassNotFoundException e) {
                throw new NightshiftException(
                        "There is no exception class " + name + " (line " + rule.line() + "). Give its full name.", e);
            }
        }
        return e -> included.stream().anyMatch(type -> type.isInstance(e))
                && excluded.stream().noneMatch(type -> type.isInstance(e));
    }
}
