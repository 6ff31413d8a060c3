package io.nightshift.job;

import static io.nightshift.job.JobXmlTest.step;
import static io.nightshift.tasklet.RepeatStatus.FINISHED;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.nightshift.InvalidRequestException;
import io.nightshift.item.ItemReader;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import jakarta.batch.api.chunk.listener.AbstractChunkListener;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class BuilderMisuseTest {

    private final Step a = step("a");
    private final Step b = step("b");
    private final Decision decision = Decision.of("d", steps -> "YES");

    @TestFactory
    Stream<DynamicTest> aFlowThatCannotRunIsRefused() {
        return Stream.of(
                refused("Job 'job': it has no steps", () -> job().build()),
                refused("Call start(...) first", () -> job().next(a)),
                refused("already has a start", () -> job().start(a).start(b)),
                refused(
                        "a -> b -> a is a loop",
                        () -> job().start(a).next(b).on("AGAIN").to(a).build()),
                refused(
                        "nothing leads to step 'b'",
                        () -> job().start(a).from(b).next(step("c")).build()),
                refused(
                        "'a' is used twice",
                        () -> job().start(a).next(step("a")).build()),
                refused("'a' is used twice", () -> job().start(a).next(flow(a)).build()),
                refused("'job' is used twice", () -> job().start(step("job")).build()),
                refused(
                        "already followed by step 'b'",
                        () -> job().start(a).next(b).from(a).next(step("c"))),
                refused(
                        "would never lead to step 'b'",
                        () -> job().start(a).on("*").end().next(b).build()),
                refused(
                        "two transitions on \"X\"",
                        () -> job().start(a).on("X").end().on("X").fail()),
                refused("empty pattern", () -> job().start(a).on("").end()),
                refused(
                        "Follow it with a Decision",
                        () -> job().split("s", a, b).on("*").end()),
                refused("Split 's': it has no flows", () -> job().split("s")),
                refused(
                        "on the step itself",
                        () -> job().start(flow(a)).on("FAILED").to(b)),
                refused(
                        "cannot start with decision 'd'",
                        () -> job().start(decision).on("*").to(a).build()),
                refused(
                        "decides nothing",
                        () -> job().start(a).next(decision).next(b).build()),
                refused(
                        "another decision",
                        () -> job().start(a)
                                .next(decision)
                                .on("*")
                                .to(Decision.of("e", steps -> ""))
                                .build()),
                refused(
                        "cannot begin at decision 'd'",
                        () -> job().start(a).on("*").stopAndRestart(decision)),
                refused(
                        "the job's own level",
                        () -> new FlowBuilder("f").start(a).on("*").stopAndRestart(b)));
    }

    @TestFactory
    Stream<DynamicTest> aStepThatWouldMisbehaveIsRefused() {
        return Stream.of(
                refused("'load file' cannot be the name of a step", () -> new StepBuilder("load file")),
                refused("chunk size must be at least 1, but is 0", () -> new StepBuilder("s").chunk(0)),
                refused("Add skipLimit", () -> chunk().skip(IOException.class).build()),
                refused("Add retry(...)", () -> chunk().retryLimit(3).build()),
                refused(
                        "both included and excepted",
                        () -> chunk().retry(IOException.class)
                                .noRetry(IOException.class)
                                .build()),
                refused("concurrency is for a processor", () -> chunk().concurrency(2)),
                refused("whole seconds", () -> chunk().timeLimit(Duration.ofMillis(500))),
                refused("at least a millisecond", () -> chunk().timeout(Duration.ZERO)),
                refused("cannot be promoted", () -> chunk().promote("a,b")),
                refused("use Artifact.named", () -> chunk().listener("audit")),
                refused(
                        "which this step does not have",
                        () -> new StepBuilder("s").tasklet(step -> FINISHED).listener(new AbstractChunkListener() {})),
                refused(
                        "would share one reader",
                        () -> chunk().partitions(Partitions.of(2)).build()),
                refused(
                        "number of partitions must be at least 1",
                        () -> new StepBuilder("s")
                                .job("other")
                                .partitions(Partitions.of(0))
                                .build()),
                refused("named 'job'", () -> new StepBuilder("s").job("other").parameter("job", 1)),
                refused("U+0000", () -> chunk().property("name", "a\0b")));
    }

    @TestFactory
    Stream<DynamicTest> aWrongParameterIsRefused() {
        ParameterSpec size = ParameterSpec.of("size", ParameterType.INTEGER);
        Step misspelt = new StepBuilder("s").job("other").passParameters("sise").build();
        return Stream.of(
                refused("declared twice", () -> job().parameter(size).parameter(size)),
                refused(
                        "expected at least 1, found \"0\"",
                        () -> job().parameter(size.min(1).defaultsTo(0))),
                refused(
                        "Did you mean 'size'?",
                        () -> job().parameter(size).start(misspelt).build()),
                refused(
                        "cannot be the name of a parameter",
                        () -> Artifact.named("x").propertyFromParameter("p", "a']}")));
    }

    private static JobBuilder job() {
        return new JobBuilder("job");
    }

    private static Flow flow(Step step) {
        return new FlowBuilder("f").start(step).build();
    }

    private static ChunkStepBuilder chunk() {
        return new StepBuilder("s").chunk(1).reader(ItemReader.of(List.of(1))).writer(items -> {});
    }

    private static DynamicTest refused(String message, ThrowingCallable misuse) {
        return dynamicTest(
                message,
                () -> assertThatThrownBy(misuse)
                        .isInstanceOf(InvalidRequestException.class)
                        .hasMessageContaining(message));
    }
}
