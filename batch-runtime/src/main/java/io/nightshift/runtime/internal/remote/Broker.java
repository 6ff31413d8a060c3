package io.nightshift.runtime.internal.remote;

import io.nightshift.InvalidRequestException;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.spi.Secrets;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonFactory;

/** The broker that the settings name. Only this class knows that it is Artemis. */
final class Broker implements AutoCloseable {
    private final JsonFactory json = new JsonFactory();
    private final ActiveMQConnectionFactory factory;
    private final String shown;
    private final @Nullable String user;
    private final @Nullable String password;

    /** Does not connect yet. */
    Broker(Settings settings) {
        String url = settings.findSecret("broker").orElseThrow();
        shown = url.replaceAll("[?;][^,)]*", "").replaceAll("//[^/,]*@", "//");
        user = settings.findSecret("broker.user").orElse(null);
        password = settings.findSecret("broker.password").orElse(null);
        if (password != null) {
            Secrets.remember(password);
        }
        try {
            factory = new ActiveMQConnectionFactory(url);
        } catch (RuntimeException e) {
            // The cause quotes the URL, which may hold a password.
            throw new InvalidRequestException(
                    "Setting 'broker': expected a URL such as tcp://HOST:61616, found \"" + shown + "\".");
        }
        // A worker that fetched ahead would sit on work that idle workers could be doing.
        factory.setConsumerWindowSize(0);
    }

    /** Each repository has queues of its own, so that several can share a broker. */
    static String queue(String repositoryId, String pool, boolean jobs) {
        return "nightshift." + repositoryId + "." + pool + (jobs ? ".jobs" : ".partitions");
    }

    JsonFactory json() {
        return json;
    }

    /** Opens a connection of its own. */
    JMSContext connect(int sessionMode) {
        return user == null ? factory.createContext(sessionMode) : factory.createContext(user, password, sessionMode);
    }

    /** Whether the broker answered and said no, so that trying again cannot help. */
    static boolean isRefusal(RuntimeException failure) {
        return failure instanceof JMSSecurityRuntimeException
                || Faults.find(failure, JMSSecurityException.class).isPresent();
    }

    String describe(RuntimeException failure) {
        String reason = Faults.sentence(String.valueOf(failure.getMessage()));
        return isRefusal(failure)
                ? "The broker " + shown + " refuses: " + reason
                        + " Check broker.user and broker.password, and that user's rights to the queues nightshift.#."
                : "The broker " + shown + " does not answer: " + reason + " Trying again until it does.";
    }

    @Override
    public String toString() {
        return shown;
    }

    @Override
    public void close() {
        factory.close();
    }
}
