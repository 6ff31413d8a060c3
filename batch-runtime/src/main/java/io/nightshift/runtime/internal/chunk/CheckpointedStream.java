package io.nightshift.runtime.internal.chunk;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemStream;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.spi.StepServices;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reader, processor or writer with its checkpoint. It is closed at most once per opening. */
final class CheckpointedStream<T extends ItemStream> {
    final T artifact;
    final Map<String, String> properties;
    private final StepRun step;
    private final Function<StepState, byte @Nullable []> stored;
    private final String what;
    private Map<String, Serializable> position = new HashMap<>();
    private boolean closed;

    CheckpointedStream(StepRun step, Element element, T artifact, Function<StepState, byte @Nullable []> stored) {
        this.step = step;
        this.artifact = artifact;
        this.properties = element.properties();
        this.stored = stored;
        this.what = "the " + element.name() + "'s checkpoint";
    }

    void open() throws Exception {
        closed = false;
        call(() -> {
            position = step.run()
                    .engine()
                    .serializer()
                    .readMap(stored.apply(step.row().progress().state()), what);
            artifact.open(new ExecutionContext(position));
        });
    }

    void finish() throws Exception {
        call(artifact::finish);
    }

    byte @Nullable [] checkpoint() throws Exception {
        call(() -> artifact.update(new ExecutionContext(position)));
        return step.run().engine().serializer().writeMap(position, what);
    }

    void close() throws Exception {
        if (!closed) {
            closed = true;
            call(artifact::close);
        }
    }

    private void call(StepServices.Action action) throws Exception {
        Scope.current().use(properties);
        try {
            action.run();
        } catch (Exception | Error e) {
            step.blame().first(e);
            throw e;
        }
    }
}
