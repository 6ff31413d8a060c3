package io.nightshift.verification.workers;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** A broker in a process of its own, on a free loopback port. */
final class TestBroker implements AutoCloseable {
    private static final long EMPTY_AFTER_MILLIS = 300;

    final String url;
    private final Path directory;
    private Child process;

    TestBroker(Path directory) throws IOException {
        this.directory = directory;
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = "tcp://127.0.0.1:" + probe.getLocalPort();
        }
        start();
    }

    /** Starts it on the journal that it left. */
    void start() {
        process = Child.java(
                        directory,
                        Map.of(),
                        List.of("-cp", System.getProperty("java.class.path"), BrokerMain.class.getName(), url))
                .says(BrokerMain.READY);
    }

    void session(Consumer<JMSContext> work) {
        try (var factory = new ActiveMQConnectionFactory(url);
                JMSContext session = factory.createContext()) {
            work.accept(session);
        }
    }

    void send(String queue, List<String> bodies) {
        session(session -> bodies.forEach(body -> session.createProducer().send(session.createQueue(queue), body)));
    }

    /** Takes all that is in the queue, after waiting for the number that it should have. */
    List<Message> drain(String queue, int expected) {
        var messages = new ArrayList<Message>();
        session(session -> {
            JMSConsumer consumer = session.createConsumer(session.createQueue(queue));
            Message next;
            while ((next = consumer.receive(
                            messages.size() < expected ? Child.PATIENCE.toMillis() : EMPTY_AFTER_MILLIS))
                    != null) {
                messages.add(next);
            }
        });
        return messages;
    }

    /** SIGKILL. */
    @Override
    public void close() {
        process.close();
    }
}
