package io.nightshift.jobs.messaging;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.item.ItemStream;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.spi.Secrets;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/**
 * What the messaging artifacts share: a queue, and a transacted session that is open while the step runs.
 *
 * @param <A> the artifact itself, which each setter returns
 */
public abstract class JmsArtifact<A extends JmsArtifact<A>> implements ItemStream {
    @Inject
    @BatchProperty
    @Nullable
    String broker;

    @Inject
    @BatchProperty
    @Nullable
    String user;

    @Inject
    @BatchProperty
    @Nullable
    String password;

    @Inject
    @BatchProperty
    @Nullable
    String queue;

    private @Nullable ConnectionFactory given;
    private @Nullable AutoCloseable made;
    private @Nullable JMSContext session;

    JmsArtifact() {}

    /** Who connects. Either may be {@code env:NAME} or {@code file:PATH}. */
    public A credentials(String name, String secret) {
        user = name;
        password = secret;
        return self();
    }

    /** Connects through this factory, of any provider, in place of the broker's URL. It must not enlist in JTA. */
    public A connectionFactory(ConnectionFactory factory) {
        given = factory;
        return self();
    }

    /** What was received or sent since the session's last commit goes back. */
    @Override
    public void close() throws Exception {
        try (AutoCloseable factory = made;
                JMSContext open = session) {
            made = null;
            session = null;
        }
    }

    final A on(String brokerUrl, String queueName) {
        broker = brokerUrl;
        queue = queueName;
        return self();
    }

    final Queue connect() {
        String name = Settings.required("queue", queue);
        ConnectionFactory factory = given;
        if (factory == null) {
            factory = Artemis.factory(Secrets.follow("Property 'broker'", Settings.required("broker", broker)));
            made = (AutoCloseable) factory;
        }
        try {
            session = user == null
                    ? factory.createContext(JMSContext.SESSION_TRANSACTED)
                    : factory.createContext(
                            Secrets.follow("Property 'user'", user),
                            Secrets.follow("Property 'password'", Settings.required("password", password)),
                            JMSContext.SESSION_TRANSACTED);
            return session.createQueue(name);
        } catch (JMSRuntimeException e) {
            throw failed("reach", e);
        }
    }

    final JMSContext session() {
        return requireNonNull(session);
    }

    /** The broker's failures are no item's fault, so no skip rule may take them. */
    final NightshiftException failed(String verb, Exception cause) {
        return new NightshiftException(
                "Cannot " + verb + " the queue '" + queue + "': " + cause.getMessage()
                        + ". Check the broker and the credentials, then run the job again.",
                cause);
    }

    @SuppressWarnings("unchecked") // Every subclass is its own A.
    final A self() {
        return (A) this;
    }

    /** Apart, so that another provider's users need no Artemis. */
    private static final class Artemis {
        static ConnectionFactory factory(String url) {
            try {
                return new ActiveMQConnectionFactory(url);
            } catch (RuntimeException e) {
                // Its message may repeat a password.
                throw new NightshiftException("'broker': expected a URL such as tcp://HOST:61616.");
            }
        }
    }
}
