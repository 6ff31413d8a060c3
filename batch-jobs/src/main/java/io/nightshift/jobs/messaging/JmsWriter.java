package io.nightshift.jobs.messaging;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemWriter;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.Rows;
import io.nightshift.spi.StepServices;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Sends each item to a queue as a persistent text message: a {@code String} as it is, anything else as a JSON object.
 * In job XML: {@code jmsWriter}.
 *
 * <p>A chunk's messages are stored in its checkpoint, and sent in one broker transaction after it has committed. So
 * nothing is sent for a chunk that rolls back, and nothing is lost: a restart sends the last chunk again unless it is
 * known to have gone. Artemis recognises that repeat and drops it. With another provider it is delivered, and has the
 * same {@value #ITEM_ID} as before. Not thread-safe.
 *
 * @param <T> the items: records, beans, maps or texts
 */
public final class JmsWriter<T> extends JmsArtifact<JmsWriter<T>> implements ItemWriter<T> {
    /** The message property that is unique to an item, and the same if the item is sent again. */
    public static final String ITEM_ID = "nightshiftItemId";

    /** Artemis refuses a whole transaction if it has seen this property's value before. */
    private static final String DUPLICATE_ID = "_AMQ_DUPL_ID";

    private static final String DUPLICATE = "ActiveMQDuplicateIdException";
    private static final String BATCH = "batch";
    private static final String BODIES = "bodies";

    private final Rows rows = new Rows();
    private final List<String> pending = new ArrayList<>();
    private @Nullable Queue target;
    private String sent = "";

    /** For job XML. */
    public JmsWriter() {}

    /**
     * Writes to a queue.
     *
     * @param broker an Artemis URL, or {@code env:NAME} or {@code file:PATH} for where it is kept
     */
    public static <T> JmsWriter<T> to(String broker, String queue) {
        return new JmsWriter<T>().on(broker, queue);
    }

    @Override
    public void open(ExecutionContext checkpoint) {
        pending.clear();
        target = connect();
        String batch = checkpoint.getString(BATCH, sent);
        if (!batch.equals(sent)
                && !batch.equals(StepServices.current().stepContext().getString(sentKey(), ""))) {
            send(batch, checkpoint.get(BODIES, String[].class).orElseThrow());
        }
    }

    @Override
    public void write(List<? extends T> items) {
        int before = pending.size();
        StepServices.current()
                .onUndo(() -> pending.subList(Math.min(before, pending.size()), pending.size())
                        .clear());
        for (T item : items) {
            pending.add(item instanceof String text ? text : Json.write(rows.of(item)));
        }
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        if (pending.isEmpty()) {
            checkpoint.remove(BATCH);
            checkpoint.remove(BODIES);
            return;
        }
        String batch = UUID.randomUUID().toString();
        String[] bodies = pending.toArray(String[]::new);
        checkpoint.put(BATCH, batch);
        checkpoint.put(BODIES, bodies);
        StepServices.current().afterCommit(() -> {
            pending.clear();
            send(batch, bodies);
        });
    }

    private void send(String batch, String[] bodies) {
        try {
            for (int i = 0; i < bodies.length; i++) {
                JMSProducer producer = session().createProducer().setProperty(ITEM_ID, batch + "/" + i);
                if (i == 0) {
                    // One id speaks for the transaction, and takes one place in the broker's limited memory of them.
                    producer.setProperty(DUPLICATE_ID, batch);
                }
                producer.send(Objects.requireNonNull(target), bodies[i]);
            }
            session().commit();
        } catch (JMSRuntimeException e) {
            if (!isDuplicate(e)) {
                throw failed("send to", e);
            }
            session().rollback();
        }
        sent = batch;
        // Stored when the step ends in order, so that a restart long after need not count on the broker's memory.
        StepServices.current().stepContext().put(sentKey(), batch);
    }

    private String sentKey() {
        return "nightshift.sent." + queue;
    }

    private static boolean isDuplicate(@Nullable Throwable failure) {
        return failure != null
                && (failure.getClass().getSimpleName().equals(DUPLICATE) || isDuplicate(failure.getCause()));
    }
}
