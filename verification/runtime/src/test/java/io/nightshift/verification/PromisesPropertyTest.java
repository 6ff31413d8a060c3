package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.ItemProcessor;
import io.nightshift.job.Job;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.batch.api.chunk.listener.AbstractChunkListener;
import jakarta.batch.api.chunk.listener.ItemProcessListener;
import jakarta.batch.api.chunk.listener.ItemReadListener;
import jakarta.batch.api.chunk.listener.ItemWriteListener;
import jakarta.batch.api.chunk.listener.SkipProcessListener;
import jakarta.batch.runtime.BatchStatus;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random chunk sizes and failures, from fixed seeds: each item ends exactly once, and the stored counts say so. */
class PromisesPropertyTest extends OnBothDatabases {
    private static final List<String> PLACES = List.of(
            "read",
            "process",
            "write",
            "afterRead",
            "beforeProcess",
            "afterProcess",
            "beforeWrite",
            "afterWrite",
            "beforeChunk",
            "afterChunk",
            "onSkip");
    private static final int ROUNDS = 40;

    @Test
    void everyItemEndsExactlyOnceHoweverTheStepIsDisturbed() {
        for (int seed = 1; seed <= ROUNDS; seed++) {
            jobs.execute("delete from target; delete from trace");
            play(database == Database.SQLITE ? seed : -seed);
        }
    }

    private void play(int seed) {
        var random = new Random(seed);
        int items = random.nextInt(60);
        boolean isolate = random.nextBoolean();
        boolean processorWrites = random.nextBoolean();
        var faults = new Faults(random, items);
        ItemProcessor<Integer, Integer> processor = item -> {
            if (processorWrites) {
                Rows.insert("trace", item);
            }
            faults.at("process", item);
            return item % 7 == 0 ? null : item;
        };
        Job job = Xml.chunk(
                        "item-count='" + (1 + random.nextInt(15)) + "'",
                        Xml.SKIP
                                + "<retryable-exception-classes><include class='java.util.ConcurrentModificationException'/></retryable-exception-classes>",
                        isolate)
                .reading(items, item -> faults.at("read", item))
                .shared("processor", processor)
                .shared("writer", Rows.plainWriter(item -> faults.at("write", item)))
                .shared("listener", faults);

        var attempts = new ArrayList<ExecutionSummary>();
        do {
            attempts.add(jobs.run(JobRequest.of(job).with("seed", seed)));
            assertThat(attempts)
                    .as("seed %d: %s", seed, failure(attempts.getLast()))
                    .hasSizeLessThan(40);
            assertThat(total(attempts, Counts::written))
                    .as("seed %d: stored counts agree with the target", seed)
                    .isEqualTo(stored().size());
        } while (attempts.getLast().status() != BatchStatus.COMPLETED);

        List<Reject> rejects = jobs.rejects(attempts.getLast());
        List<Integer> skipped = rejects.stream()
                .map(reject -> Integer.valueOf(reject.position().substring("item ".length())))
                .toList();
        List<Integer> filtered = Rows.upTo(items).stream()
                .filter(item -> item % 7 == 0 && !skipped.contains(item))
                .toList();
        assertThat(Stream.of(stored(), skipped, filtered).flatMap(List::stream).sorted())
                .as("seed %d", seed)
                .containsExactlyElementsOf(Rows.upTo(items));
        assertThat(List.of(
                        total(attempts, Counts::read),
                        total(attempts, Counts::filtered),
                        total(attempts, Counts::skipped)))
                .as("seed %d", seed)
                .containsExactly(items, filtered.size(), skipped.size());
        if (isolate) {
            assertThat(skipped).as("seed %d: only bad items are skipped", seed).isSubsetOf(faults.bad.keySet());
        }
        if (processorWrites) {
            List<Integer> neverProcessed = rejects.stream()
                    .filter(reject -> reject.phase() != Reject.Phase.WRITE)
                    .map(reject -> Integer.valueOf(reject.position().substring("item ".length())))
                    .toList();
            assertThat(stored("trace"))
                    .as("seed %d: the processor's effects", seed)
                    .isEqualTo(Rows.upToExcept(items, neverProcessed.toArray(Integer[]::new)));
        }
    }

    private static int total(List<ExecutionSummary> attempts, ToLongFunction<Counts> count) {
        return (int) attempts.stream()
                .map(attempt -> jobs.nightshift()
                        .explorer()
                        .execution(attempt.executionId())
                        .orElseThrow()
                        .step("load")
                        .counts())
                .mapToLong(count)
                .sum();
    }

    /** Bad items fail every time in one place; other faults strike once, and are either retryable or fatal. */
    private static final class Faults extends AbstractChunkListener
            implements ItemReadListener, ItemProcessListener, ItemWriteListener, SkipProcessListener {
        final Map<Integer, String> bad = new HashMap<>();
        private final Map<String, RuntimeException> once = new HashMap<>();
        private int chunks;

        Faults(Random random, int items) {
            for (int i = random.nextInt(8); i > 0; i--) {
                bad.put(1 + random.nextInt(items + 1), PLACES.get(random.nextInt(8)));
            }
            for (int i = random.nextInt(12); i > 0; i--) {
                once.put(
                        PLACES.get(random.nextInt(PLACES.size())) + (1 + random.nextInt(items + 1)),
                        random.nextBoolean()
                                ? new ConcurrentModificationException("retry")
                                : new IllegalStateException("fatal"));
            }
        }

        void at(String place, Object item) {
            RuntimeException fault = once.remove(place + item);
            if (fault != null) {
                throw fault;
            }
            if (item instanceof Integer number && place.equals(bad.get(number))) {
                throw new IllegalArgumentException("bad");
            }
        }

        @Override
        public void beforeChunk() {
            at("beforeChunk", "" + ++chunks);
        }

        @Override
        public void afterChunk() {
            at("afterChunk", "" + chunks);
        }

        @Override
        public void beforeRead() {}

        @Override
        public void afterRead(Object item) {
            at("afterRead", item);
        }

        @Override
        public void onReadError(Exception e) {}

        @Override
        public void beforeProcess(Object item) {
            at("beforeProcess", item);
        }

        @Override
        public void afterProcess(Object item, Object result) {
            at("afterProcess", item);
        }

        @Override
        public void onProcessError(Object item, Exception e) {}

        @Override
        public void beforeWrite(List<Object> items) {
            items.forEach(item -> at("beforeWrite", item));
        }

        @Override
        public void afterWrite(List<Object> items) {
            items.forEach(item -> at("afterWrite", item));
        }

        @Override
        public void onWriteError(List<Object> items, Exception e) {}

        @Override
        public void onSkipProcessItem(Object item, Exception e) {
            at("onSkip", item);
        }
    }
}
