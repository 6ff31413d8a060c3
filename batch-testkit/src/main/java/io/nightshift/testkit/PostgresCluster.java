package io.nightshift.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A private PostgreSQL cluster, made from the installed programs in a temporary directory.
 *
 * <p>It listens on a free loopback port and asks for no password. It is removed on {@link #close} and when the JVM
 * exits. Where PostgreSQL is not installed, {@link Programs#require} decides the test's fate. Thread-safe.
 */
public final class PostgresCluster implements AutoCloseable {

    /** The superuser that the URLs name. */
    public static final String USER = "nightshift_test";

    private static final String HOST = "127.0.0.1";
    private static final int PORT_ATTEMPTS = 3;
    private static @Nullable PostgresCluster shared;

    private final PostgresPrograms programs = new PostgresPrograms();
    private final Path directory = Scratch.create("postgres");
    private final Thread removal = new Thread(this::remove);
    private final AtomicInteger databases = new AtomicInteger();
    private volatile int port;

    private PostgresCluster() {}

    /** The JVM's one cluster, started at first use. Leave it running: a fault test should {@link #create} its own. */
    public static synchronized PostgresCluster shared() {
        if (shared == null) {
            shared = create();
        }
        return shared;
    }

    /** Starts a cluster with {@code fsync} off. Commits survive the death of any process, but not of the machine. */
    public static PostgresCluster create() {
        return create(false);
    }

    /** Starts a cluster with PostgreSQL's default durability, as a benchmark needs. */
    public static PostgresCluster createDurable() {
        return create(true);
    }

    private static PostgresCluster create(boolean durable) {
        var cluster = new PostgresCluster();
        Runtime.getRuntime().addShutdownHook(cluster.removal);
        try {
            cluster.initialise(durable);
            cluster.startOnFreePort();
        } catch (IOException e) {
            cluster.close();
            throw new UncheckedIOException(e);
        }
        return cluster;
    }

    /** Creates an empty database, and returns its JDBC URL, which includes the user. */
    public String newDatabase() {
        String name = "test_" + databases.incrementAndGet();
        try (var connection = DriverManager.getConnection(url("postgres"));
                var statement = connection.createStatement()) {
            statement.execute("create database " + name);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot create a database on port " + port + ": " + e.getMessage(), e);
        }
        return url(name);
    }

    public int port() {
        return port;
    }

    /** Ends all sessions and shuts down cleanly. */
    public void stop() {
        stop("fast");
    }

    /** Stops as in a crash: the next start recovers from the write-ahead log. */
    public void stopImmediately() {
        stop("immediate");
    }

    /** Starts a stopped cluster on the same port, and returns once it accepts connections. */
    public void start() {
        try {
            launch();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@link #stop}, then {@link #start}. */
    public synchronized void restart() {
        stop();
        start();
    }

    /** {@link #stopImmediately}, then {@link #start}. */
    public synchronized void restartImmediately() {
        stopImmediately();
        start();
    }

    /** Stops the cluster and deletes its files. */
    @Override
    public void close() {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(removal);
        } catch (IllegalStateException exiting) {
            // The hook runs after all, and finds nothing left to remove.
        }
    }

    Path directory() {
        return directory;
    }

    private String url(String database) {
        return "jdbc:postgresql://" + HOST + ":" + port + "/" + database + "?user=" + USER;
    }

    private synchronized void initialise(boolean durable) throws IOException {
        programs.grant(directory);
        programs.run(
                directory, "initdb", "-D", "data", "-U", USER, "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
        String settings = """
                listen_addresses = '%s'
                unix_socket_directories = ''
                max_connections = 300
                fsync = %s
                """.formatted(HOST, durable ? "on" : "off");
        Files.writeString(directory.resolve("data/postgresql.conf"), settings, StandardOpenOption.APPEND);
    }

    /** Another process may take a port between the probe and the start. */
    private void startOnFreePort() throws IOException {
        for (int attempt = 1; ; attempt++) {
            try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = probe.getLocalPort();
            }
            try {
                launch();
                return;
            } catch (IOException e) {
                if (attempt == PORT_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private synchronized void launch() throws IOException {
        Path log = directory.resolve("server.log");
        try {
            programs.run(directory, "pg_ctl", "start", "-w", "-D", "data", "-l", log.toString(), "-o", "-p " + port);
        } catch (IOException e) {
            throw Files.exists(log) ? new IOException(e.getMessage() + Files.readString(log), e) : e;
        }
    }

    private synchronized void stop(String mode) {
        try {
            programs.run(directory, "pg_ctl", "stop", "-w", "-D", "data", "-m", mode);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void remove() {
        if (Files.exists(directory.resolve("data/postmaster.pid"))) {
            stopImmediately();
        }
        if (Files.exists(directory)) {
            Scratch.delete(directory);
        }
    }
}
