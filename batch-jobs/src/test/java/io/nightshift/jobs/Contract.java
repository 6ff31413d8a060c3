package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.spi.StepObserver;
import io.nightshift.spi.StepServices;
import io.nightshift.testkit.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * What every reader and writer must do: interrupted at random points and restarted, give a clean run's result.
 *
 * <p>A subclass says how to make a writer, and a reader of what that wrote.
 */
public abstract class Contract extends JobsTest {
    private static final List<Member> ITEMS = Member.first(45);
    private static final List<StepObserver.Point> POINTS = List.of(
            StepObserver.Point.READ,
            StepObserver.Point.WRITE,
            StepObserver.Point.BEFORE_COMMIT,
            StepObserver.Point.AFTER_COMMIT);

    /** A store under a name, so that one test can have several. */
    protected record Subject(
            String title,
            Consumer<String> prepare,
            Function<String, ItemWriter<Member>> writer,
            Function<String, ItemReader<Member>> reader) {}

    protected static Subject subject(
            String title,
            Consumer<String> prepare,
            Function<String, ItemWriter<Member>> writer,
            Function<String, ItemReader<Member>> reader) {
        return new Subject(title, prepare, writer, reader);
    }

    protected abstract List<Subject> subjects();

    /** What must be the same after a clean and an interrupted run, beyond the items. */
    protected Object content(String store) throws IOException {
        return "";
    }

    @Test
    void writersGiveACleanRunsResult() throws IOException {
        var random = new Random(1);
        int number = 0;
        for (Subject subject : subjects()) {
            String clean = fill(subject, "clean" + ++number);
            String store = "faulty" + number;
            subject.prepare().accept(store);

            interrupt(
                    random,
                    new StepBuilder(store)
                            .chunk(1 + random.nextInt(7))
                            .reader(ItemReader.of(ITEMS))
                            .writerFrom(setup -> subject.writer().apply(store))
                            .build());

            assertThat(content(store)).as(subject.title()).isEqualTo(content(clean));
            assertThat(readAll(subject.reader().apply(store)))
                    .as(subject.title())
                    .isEqualTo(ITEMS);
        }
    }

    @Test
    void readersGiveEveryItemOnce() {
        var random = new Random(2);
        int number = 0;
        for (Subject subject : subjects()) {
            String store = fill(subject, "store" + ++number);
            var committed = new ArrayList<Member>();

            interrupt(
                    random,
                    new StepBuilder("read" + number)
                            .chunk(1 + random.nextInt(7))
                            .readerFrom(setup -> subject.reader().apply(store))
                            .writer(onCommit(committed))
                            .build());

            assertThat(committed).as(subject.title()).isEqualTo(ITEMS);
        }
    }

    /** Twice inside a page of 20, with chunks of 3. */
    @Test
    void readersResumeInsideAPage() {
        int number = 0;
        for (Subject subject : subjects()) {
            String store = fill(subject, "store" + ++number);
            var committed = new ArrayList<Member>();
            JobRequest request = request(new StepBuilder("read" + number)
                    .chunk(3)
                    .readerFrom(setup -> subject.reader().apply(store))
                    .writer(onCommit(committed))
                    .build());

            for (int item : new int[] {8, 15}) {
                jobs.failAtItem(item);
                assertThat(failure(request)).contains("injected");
            }
            jobs.complete(request);

            assertThat(committed).as(subject.title()).isEqualTo(ITEMS);
        }
    }

    private static String fill(Subject subject, String store) {
        subject.prepare().accept(store);
        jobs.complete(writing(ITEMS, 100, () -> subject.writer().apply(store)).next());
        return store;
    }

    private static ItemWriter<Member> onCommit(List<Member> committed) {
        return items -> {
            int before = committed.size();
            committed.addAll(items);
            StepServices.current()
                    .onUndo(() -> committed.subList(before, committed.size()).clear());
        };
    }

    /** Fails at a random point after each few items, the last item included. */
    private static void interrupt(Random random, Step step) {
        for (int done = 0; done < ITEMS.size() - 16; ) {
            StepObserver.Point point = POINTS.get(random.nextInt(POINTS.size()));
            boolean atItem = POINTS.indexOf(point) < 2;
            jobs.inject(Fault.at(point, atItem ? done + 1 + random.nextInt(12) : 1 + random.nextInt(2)));
            ExecutionSummary execution = jobs.run(request(step));
            assertThat(execution.failures())
                    .singleElement()
                    .extracting(Failure::message)
                    .asString()
                    .contains("injected");
            done += (int) execution.step(step.name()).counts().read();
        }
        jobs.failAtItem(ITEMS.size());
        failure(request(step));
        jobs.complete(request(step));
    }
}
