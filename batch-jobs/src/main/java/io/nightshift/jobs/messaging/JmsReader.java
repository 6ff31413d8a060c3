package io.nightshift.jobs.messaging;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.Mapping;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.ItemOrigin;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a queue until it stays empty. Each message is a JSON object, or for items of {@code String} any text. In job
 * XML: {@code jmsReader}.
 *
 * <p>A chunk's messages are acknowledged after the chunk has committed, so none is lost. Their ids are in the
 * checkpoint, and a restart passes over those that the broker delivers again. So each is read exactly once if this is
 * its only reader, and at least once among rivals. Not thread-safe.
 *
 * @param <T> the items: records, beans, maps or texts
 */
public final class JmsReader<T> extends JmsArtifact<JmsReader<T>> implements ItemReader<T> {
    private static final String UNCONFIRMED = "unconfirmed";

    @Inject
    @BatchProperty
    @Nullable
    String type;

    @Inject
    @BatchProperty
    @Nullable
    String selector;

    @Inject
    @BatchProperty
    String timeout = "2s";

    @Inject
    @BatchProperty(name = "in-partitions")
    String inPartitions = "false";

    /** Committed by an earlier attempt, which may not have lived to acknowledge them. */
    private final Set<String> inherited = new HashSet<>();

    /** Received since the session's last commit. */
    private final List<String> received = new ArrayList<>();

    private @Nullable Class<?> itemClass;
    private @Nullable Mapping<T> mapping;
    private Header header = new Header(List.of(), Header.Style.JSON, Notation.standard(), "the message");
    private @Nullable JMSConsumer consumer;
    private long waitMillis;
    private @Nullable Origin last;

    private record Origin(String position, @Nullable String content) implements ItemOrigin {}

    /** For job XML. */
    public JmsReader() {}

    /**
     * Reads records, beans or texts.
     *
     * @param broker an Artemis URL, or {@code env:NAME} or {@code file:PATH} for where it is kept
     */
    public static <T> JmsReader<T> of(String broker, String queue, Class<T> type) {
        JmsReader<T> reader = new JmsReader<T>().on(broker, queue);
        reader.itemClass = type;
        return reader;
    }

    /** Reads maps. */
    public static JmsReader<Map<String, @Nullable Object>> of(String broker, String queue) {
        return new JmsReader<Map<String, @Nullable Object>>().on(broker, queue);
    }

    /** Takes only the messages that match a Jakarta Messaging selector. */
    public JmsReader<T> selector(String condition) {
        selector = condition;
        return this;
    }

    /** How long the queue must stay empty for the input to end. Default 2 s. */
    public JmsReader<T> timeout(Duration silence) {
        timeout = silence.toMillis() + "ms";
        return this;
    }

    /** Allows it in a partitioned step. Unless each partition has its own queue or selector, a crash may repeat items. */
    public JmsReader<T> inPartitions() {
        inPartitions = "true";
        return this;
    }

    @Override
    public void open(ExecutionContext checkpoint) {
        if (StepServices.current().partition().isPresent() && !Settings.flag("in-partitions", inPartitions)) {
            throw new NightshiftException(
                    "Partitions that share a queue may repeat items after a crash. Give each its own queue or selector, or accept that; then set in-partitions=true.");
        }
        boolean texts = itemClass == String.class
                || "text".equals(type)
                || String.class.getName().equals(type);
        mapping = texts ? null : Mapping.to(itemClass, type);
        // To the broker, no time at all means for ever.
        waitMillis = Math.max(1, Settings.duration("timeout", timeout).toMillis());
        received.clear();
        inherited.clear();
        inherited.addAll(List.of(checkpoint.get(UNCONFIRMED, String[].class).orElse(new String[0])));
        Queue source = connect();
        try {
            consumer = session().createConsumer(source, selector);
        } catch (JMSRuntimeException e) {
            throw failed("read", e);
        }
    }

    @Override
    public @Nullable T read() {
        last = null;
        try {
            while (true) {
                Message message = requireNonNull(consumer).receive(waitMillis);
                if (message == null) {
                    // A consumer whose connection is lost gives null too, but only once.
                    message = consumer.receiveNoWait();
                }
                if (message == null) {
                    return null;
                }
                String id = message.getJMSMessageID();
                if (id != null) {
                    received.add(id);
                }
                if (id == null || !inherited.remove(id)) {
                    return item(message, "message " + (id == null ? "" : id + " ") + "of queue '" + queue + "'");
                }
            }
        } catch (JMSException | JMSRuntimeException e) {
            throw failed("read", e);
        }
    }

    @SuppressWarnings("unchecked") // There is no mapping only if the items are texts.
    private T item(Message message, String position) throws JMSException {
        String text = text(message, position);
        last = new Origin(position, text);
        if (mapping == null) {
            return (T) text;
        }
        try {
            if (!(Json.parse(text) instanceof Map<?, ?> fields)) {
                throw new Unfit("a JSON object");
            }
            header = header.with(fields.keySet().stream().map(String::valueOf).toList());
            return mapping.item(new Row(header, fields.values().toArray(), last));
        } catch (Unfit e) {
            throw new BadItemException("expected " + e.getMessage() + ", found " + Values.quoted(text), last, null);
        }
    }

    private static String text(Message message, String position) throws JMSException {
        if (message instanceof TextMessage text) {
            return text.getText() == null ? "" : text.getText();
        }
        if (!(message instanceof BytesMessage bytes)) {
            throw new BadItemException(
                    "expected text or bytes, found another kind of message; a serialised object is never opened",
                    new Origin(position, null),
                    null);
        }
        var body = new byte[Math.toIntExact(bytes.getBodyLength())];
        bytes.readBytes(body);
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(body))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new BadItemException(
                    "expected UTF-8, found other bytes, which the reject holds in Base64",
                    new Origin(position, Base64.getEncoder().encodeToString(body)),
                    e);
        }
    }

    @Override
    public @Nullable ItemOrigin origin() {
        return last;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        var unconfirmed = new ArrayList<>(inherited);
        unconfirmed.addAll(received);
        checkpoint.put(UNCONFIRMED, unconfirmed.toArray(String[]::new));
        StepServices.current().afterCommit(this::acknowledge);
    }

    private void acknowledge() {
        try {
            session().commit();
            received.clear();
        } catch (JMSRuntimeException e) {
            throw failed("acknowledge messages of", e);
        }
    }
}
