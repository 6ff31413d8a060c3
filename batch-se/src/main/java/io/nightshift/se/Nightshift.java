package io.nightshift.se;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.explore.JobExplorer;
import io.nightshift.launch.JobLauncher;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobOperations;
import io.nightshift.operations.Worker;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.runtime.internal.remote.BrokerWorker;
import io.nightshift.runtime.internal.remote.Placement;
import io.nightshift.se.internal.Application;
import io.nightshift.se.internal.SePlatform;
import io.nightshift.spi.StepObserver;
import jakarta.batch.operations.JobOperator;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A running Nightshift: CDI, JTA, a connection pool and the job repository. One is open per JVM at a time.
 *
 * <p>{@code BatchRuntime.getJobOperator()} and {@link #current()} start one from the settings, so a plain {@code main}
 * needs no set-up. Its parts boot in the background, and the database is opened by the first call that needs it; such
 * a call throws {@link NightshiftException} if that fails. A running job keeps the JVM alive, and nothing else does.
 */
public final class Nightshift implements AutoCloseable {
    private static @Nullable Nightshift open;

    private final SePlatform platform;
    private final Engine engine;
    private final Thread shutdownHook = new Thread(this::close, "nightshift-shutdown");
    private @Nullable Worker worker;
    private boolean closed;

    private Nightshift(SePlatform platform) {
        this.platform = platform;
        this.engine = Engine.open(platform);
        platform.boot(engine);
    }

    /** The open one; if there is none, a new one from the settings. */
    public static synchronized Nightshift current() {
        return open != null ? open : builder().start();
    }

    public static Builder builder() {
        return new Builder();
    }

    public JobLauncher launcher() {
        platform.expectJobs();
        return engine.launcher();
    }

    public JobExplorer explorer() {
        platform.expectHistory();
        return engine.explorer();
    }

    public JobOperations operations() {
        return engine.operations();
    }

    /** Schedules, retention and monitoring, with all of the above. */
    public ControlRoom controlRoom() {
        return engine.controlRoom();
    }

    public JobOperator operator() {
        platform.expectJobs();
        return engine.operator();
    }

    /**
     * Makes this process a worker, until the result or this is closed. Needs the setting {@code broker}, and Artemis's
     * client on the class path.
     *
     * @throws InvalidRequestException if either is missing, or the repository is not on PostgreSQL
     * @throws IllegalStateException if it is a worker already
     */
    public Worker startWorker(Worker.Options options) {
        synchronized (shutdownHook) {
            if (closed || (worker != null && !worker.ended().isDone())) {
                throw new IllegalStateException(closed ? "Nightshift is closed." : "This process is a worker already.");
            }
            Placement.requireBroker(platform.settings());
            closeWorker();
            worker = BrokerWorker.start(engine, options);
            return worker;
        }
    }

    private void closeWorker() {
        if (worker != null) {
            worker.close();
        }
    }

    /** The job's database. Outside a transaction its connections commit each statement. */
    public DataSource dataSource() {
        return engine.dataSource(null);
    }

    /** A CDI bean of the application. */
    public <T> T bean(Class<T> type) {
        return platform.beans().createInstance().select(type).get();
    }

    /** Stops running jobs after their current chunks, waits until that is recorded, and frees everything. */
    @Override
    public void close() {
        synchronized (shutdownHook) {
            if (closed) {
                return;
            }
            closed = true;
            try (platform) {
                closeWorker();
                engine.close();
            } finally {
                forget(this);
            }
        }
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is what is running, or will find this closed.
        }
    }

    private static synchronized void forget(Nightshift closed) {
        if (open == closed) {
            open = null;
        }
    }

    private static synchronized Nightshift start(Builder builder) {
        var application = new Application(builder.applications, builder.beans);
        Settings settings = builder.ambient
                ? Settings.load(builder.options, System.getenv(), application.classLoader())
                : Settings.only(builder.options);
        var started = new Nightshift(new SePlatform(settings, application, builder.observer, builder.clock));
        open = started;
        if (builder.stopOnShutdown) {
            Runtime.getRuntime().addShutdownHook(started.shutdownHook);
        }
        return started;
    }

    /** Options that override the settings file and the environment. */
    public static final class Builder {
        private final Map<String, String> options = new HashMap<>();
        private final List<Path> applications = new ArrayList<>();
        private final List<Class<?>> beans = new ArrayList<>();
        private @Nullable StepObserver observer;
        private Clock clock = Clock.systemUTC();
        private boolean stopOnShutdown = true;
        private boolean ambient = true;

        private Builder() {}

        /** The database that holds the repository and, by default, the jobs' own tables. */
        public Builder database(String jdbcUrl) {
            return set("db", jdbcUrl);
        }

        /** Any key of the settings, such as {@code lease} or {@code datasource.archive}. */
        public Builder set(String key, String value) {
            options.put(key, value);
            return this;
        }

        /** The settings file, in place of {@code nightshift.properties}. */
        public Builder configFile(Path file) {
            return set("config", file.toString());
        }

        public Builder profile(String name) {
            return set("profile", name);
        }

        /** Reads no default settings file, variable or system property, so that a test cannot reach a real database. */
        public Builder ignoreAmbientSettings() {
            ambient = false;
            return this;
        }

        /** Adds a jar, a folder of classes, or a folder of jars. */
        public Builder application(Path jarOrFolder) {
            applications.add(jarOrFolder);
            return this;
        }

        /** Adds beans or entities that scanning would not find. */
        public Builder beans(Class<?>... beanOrEntityClasses) {
            beans.addAll(List.of(beanOrEntityClasses));
            return this;
        }

        /** The clock that schedules, windows and retention go by, for a test to set. Executions keep the system's time. */
        public Builder clock(Clock other) {
            clock = other;
            return this;
        }

        public Builder observe(StepObserver stepObserver) {
            observer = stepObserver;
            return this;
        }

        /** Whether the JVM's shutdown, as on SIGTERM, calls {@link Nightshift#close}. It does by default. */
        public Builder stopOnShutdown(boolean on) {
            stopOnShutdown = on;
            return this;
        }

        /**
         * Begins to boot.
         *
         * @throws InvalidRequestException if a setting or an application's path is wrong
         * @throws IllegalStateException if another is open
         */
        public Nightshift start() {
            return Nightshift.start(this);
        }
    }
}
