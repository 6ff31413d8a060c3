package io.nightshift.jobs.internal.mapping;

import io.nightshift.spi.StepServices;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets a step's reader tell its other artifacts the input's columns, which they need even if there is no row. */
public final class StepColumns {
    private record Offer(@Nullable Header declared, Callable<Header> found, Consumer<List<String>> expecting) {}

    private static final Map<StepServices, Offer> BY_STEP = Collections.synchronizedMap(new WeakHashMap<>());

    private StepColumns() {}

    /**
     * Called by the reader when it opens.
     *
     * @param declared the columns, if the input says them up front
     * @param found the columns in any case
     * @param expecting hears the names that the target takes, and may then make another offer
     */
    public static void offer(
            StepServices step, @Nullable Header declared, Callable<Header> found, Consumer<List<String>> expecting) {
        BY_STEP.put(step, new Offer(declared, found, expecting));
    }

    /** For a reader that has no header to find. */
    public static void offer(StepServices step, @Nullable Header declared, Callable<Header> found) {
        offer(step, declared, found, names -> {});
    }

    /** Tells the reader, before its first item, the names that the target takes. They show which row is the header. */
    public static void expect(StepServices step, List<String> names) {
        Offer offer = BY_STEP.get(step);
        if (offer != null) {
            offer.expecting().accept(names);
        }
    }

    public static void withdraw(@Nullable StepServices step) {
        BY_STEP.remove(step);
    }

    /** Empty unless the input says its columns up front. */
    public static Optional<Header> declared(StepServices step) {
        return Optional.ofNullable(BY_STEP.get(step)).map(Offer::declared);
    }

    /** Empty if the step's reader is not one that knows. May read the whole input. */
    public static Optional<Header> of(StepServices step) throws Exception {
        Offer offer = BY_STEP.get(step);
        return offer == null ? Optional.empty() : Optional.of(offer.found().call());
    }
}
