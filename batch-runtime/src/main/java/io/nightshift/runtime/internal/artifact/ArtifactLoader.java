package io.nightshift.runtime.internal.artifact;

import static java.util.Objects.requireNonNull;

import io.nightshift.runtime.internal.chunk.ChunkBounds;
import io.nightshift.runtime.internal.chunk.ChunkWork;
import io.nightshift.runtime.internal.chunk.StandardChunks;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Loan;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.spi.ListenerTypes;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.Batchlet;
import jakarta.batch.api.chunk.listener.ChunkListener;
import jakarta.batch.api.listener.JobListener;
import jakarta.batch.api.listener.StepListener;
import jakarta.batch.api.partition.PartitionCollector;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionReducer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands JBatch each artifact of one strand, wrapped for its role. */
public final class ArtifactLoader {
    /** The element that stands for the listener through which a standard chunk step's skips and retries are decided. */
    public static final Element FAULT_LISTENER = new Element("fault-listener", Map.of(), List.of(), 0);

    /** The element that stands for the checkpoint algorithm of a chunk that has none of its own. */
    public static final Element CHUNK_BOUNDS = new Element("chunk-bounds", Map.of(), List.of(), 0);

    private static final ThreadLocal<ArtifactLoader> CURRENT = new ThreadLocal<>();
    private static final List<Class<?>> CALLED_BY_JBATCH =
            List.of(JobListener.class, StepListener.class, ChunkListener.class);

    private final Scope scope;
    private final JobRun run;
    private @Nullable ChunkWork chunks;

    private ArtifactLoader(Scope scope) {
        this.scope = scope;
        this.run = scope.run();
    }

    /** Makes the artifact for a ref that {@link JobRun#refFor} gave out. */
    public static Object load(String ref) {
        Scope scope = Scope.current();
        ArtifactLoader loader = CURRENT.get();
        if (loader == null || loader.scope != scope) {
            loader = new ArtifactLoader(scope);
            CURRENT.set(loader);
            scope.strand().lifetime().atEnd(CURRENT::remove);
        }
        try {
            return loader.load(scope.run().artifact(ref));
        } catch (RuntimeException | Error e) {
            scope.blame(e);
            throw e;
        }
    }

    private Object load(Element element) {
        return switch (element.name()) {
            case "reader" -> {
                StepRun step = scope.requireStep();
                chunks = ChunkWork.create(
                        step,
                        run.engine().artifacts().isolates(run.admitted().definition(), step.element()),
                        this::create);
                yield chunks.reader();
            }
            case "processor" -> ((StandardChunks) requireNonNull(chunks)).processor();
            case "writer" -> requireNonNull(chunks).writer();
            case "chunk-bounds" -> new ChunkBounds(requireNonNull(chunks));
            case "fault-listener" -> new FaultListener(() -> (StandardChunks) requireNonNull(chunks));
            case "batchlet" -> {
                Object artifact = create(element);
                StepRun step = scope.requireStep();
                yield new WatchedBatchlet(
                        step,
                        element.properties(),
                        artifact instanceof Batchlet batchlet ? batchlet : new TaskletLoop(step, (Tasklet) artifact));
            }
            case "listener" -> listener(element);
            case "mapper" -> new StoredPlanMapper(scope.requireStep(), (PartitionMapper) watched(element));
            case "collector" -> collector(element);
            case "reducer" -> new TruthfulReducer(scope.requireStep(), (PartitionReducer) watched(element));
            default -> watched(element);
        };
    }

    private Object collector(Element element) {
        var collector = (PartitionCollector) watched(element);
        StepRun step = scope.requireStep();
        Loan loan = run.loan();
        boolean analyzerIsElsewhere = loan != null
                && loan.assignment().terms().partition() != null
                && step.element().tree().anyMatch(part -> part.is("analyzer"));
        return analyzerIsElsewhere ? new StoredCollector(step, collector) : collector;
    }

    private Object listener(Element element) {
        Object artifact = create(element);
        StepRun step = scope.step();
        if (step != null) {
            step.listeners().add(Watched.proxy(artifact, ListenerTypes.OF_STEP, element.properties()));
        }
        return Watched.proxy(artifact, CALLED_BY_JBATCH, element.properties());
    }

    private Object watched(Element element) {
        return Watched.proxy(create(element), Role.interfaces(element.name()), element.properties());
    }

    private Object create(Element element) {
        scope.use(element.properties());
        StepRun step = scope.step();
        Object artifact = run.engine()
                .artifacts()
                .create(
                        run.admitted().definition(),
                        element.name(),
                        element.text("ref"),
                        run.parameters(),
                        step == null ? scope.strand().lifetime() : step.lifetime());
        if (step != null && run.engine().platform().mayGoPastRuntime(artifact)) {
            step.transaction().usage().expectUnseenUse();
        }
        return artifact;
    }
}
