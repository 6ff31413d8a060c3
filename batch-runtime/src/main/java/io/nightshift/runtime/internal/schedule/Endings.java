package io.nightshift.runtime.internal.schedule;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.runtime.internal.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Tells a reader of every execution that ends, in any process, also while none was serving. May tell it twice. */
final class Endings {
    /** An end is stamped by its owner's clock, and before it commits, so it may turn up this much in the past. */
    private static final Duration LATENESS = Duration.ofMinutes(5);

    private final Engine engine;
    private final String cursor;
    private final Set<Long> told = new HashSet<>();

    Endings(Engine engine, String cursor) {
        this.engine = engine;
        this.cursor = cursor;
    }

    void read(Consumer<ExecutionSummary> reader) {
        Repository repository = engine.platform().repository();
        // The repository's stamps are the system's, whatever clock the schedules go by.
        Instant now = Instant.now();
        String stored = repository.operating().cursors().get(cursor, now.toString());
        Instant since = Instant.parse(stored);
        List<Long> ended = repository.operating().standings().endedSince(since);
        told.retainAll(new HashSet<>(ended));
        for (long id : ended) {
            if (!told.contains(id)) {
                repository.history().execution(id).ifPresent(reader);
                told.add(id);
            }
        }
        if (since.isBefore(now.minus(LATENESS.multipliedBy(2)))) {
            repository
                    .operating()
                    .cursors()
                    .move(cursor, stored, now.minus(LATENESS).toString());
        }
    }
}
