package io.nightshift.runtime.internal;

import io.nightshift.explore.JobExplorer;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobOperations;
import io.nightshift.operations.Scheduler;
import io.nightshift.runtime.internal.artifact.Artifacts;
import io.nightshift.runtime.internal.definition.JobCatalog;
import io.nightshift.runtime.internal.execution.JobDataSource;
import io.nightshift.runtime.internal.execution.RunningJobs;
import io.nightshift.runtime.internal.execution.Serializer;
import io.nightshift.runtime.internal.execution.TransactionScopedEntities;
import io.nightshift.runtime.internal.jbatch.JBatchServices;
import io.nightshift.runtime.internal.jbatch.Operator;
import io.nightshift.runtime.internal.launch.Explorer;
import io.nightshift.runtime.internal.launch.Launcher;
import io.nightshift.runtime.internal.launch.Operations;
import io.nightshift.runtime.internal.operate.Controls;
import io.nightshift.runtime.internal.schedule.RepositoryScheduler;
import jakarta.batch.operations.JobOperator;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.persistence.EntityManager;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The one runtime object. JBatch keeps its services in statics for good; they lead here, so this can be replaced. */
public final class Engine implements AutoCloseable {
    private static final AtomicReference<@Nullable Engine> CURRENT = new AtomicReference<>();
    private static volatile @Nullable Supplier<Engine> onDemand;

    private final Platform platform;
    private final JobCatalog catalog;
    private final Artifacts artifacts;
    private final Serializer serializer;
    private final RunningJobs running;
    private final Launcher launcher;
    private final DataSource dataSource;
    private final Lazy<EntityManager> entityManager;
    private final Lazy<JobOperator> operator;
    private final Lazy<RepositoryScheduler> scheduler;
    /** Looking one up costs more than all else that CDI does for a short job. */
    private final Queue<RequestContextController> idleRequestControllers = new ConcurrentLinkedQueue<>();

    private Engine(Platform platform) {
        this.platform = platform;
        this.catalog = new JobCatalog(platform);
        this.serializer = new Serializer(platform);
        this.running = new RunningJobs(platform);
        this.dataSource = new JobDataSource(platform, null);
        this.entityManager = new Lazy<>(() -> TransactionScopedEntities.create(platform));
        this.artifacts = new Artifacts(this);
        this.launcher = new Launcher(this);
        this.scheduler = new Lazy<>(() -> new RepositoryScheduler(this));
        this.operator = new Lazy<>(() -> new Operator(this));
    }

    /** Makes the engine that JBatch's services lead to. The platform need not have finished booting. */
    public static Engine open(Platform platform) {
        var engine = new Engine(platform);
        if (!CURRENT.compareAndSet(null, engine)) {
            throw new IllegalStateException(
                    "Nightshift is already running in this JVM. Close it before starting another.");
        }
        JBatchServices.register();
        engine.running.captureLogs();
        return engine;
    }

    /** Has {@link #current} boot an engine, for a caller that gets JBatch's own operator before there is one. */
    public static void openOnDemand(Supplier<Engine> boot) {
        onDemand = boot;
        JBatchServices.register();
    }

    public static Engine current() {
        Engine engine = CURRENT.get();
        Supplier<Engine> boot = onDemand;
        if (engine == null && boot != null) {
            return boot.get();
        }
        if (engine == null) {
            throw new IllegalStateException("Nightshift is not running.");
        }
        return engine;
    }

    public Platform platform() {
        return platform;
    }

    public JobCatalog catalog() {
        return catalog;
    }

    public Artifacts artifacts() {
        return artifacts;
    }

    public Serializer serializer() {
        return serializer;
    }

    public RunningJobs running() {
        return running;
    }

    public Launcher launcher() {
        return launcher;
    }

    public JobExplorer explorer() {
        return new Explorer(this);
    }

    public JobOperations operations() {
        return new Operations(this);
    }

    public ControlRoom controlRoom() {
        return new Controls(this);
    }

    public Scheduler scheduler() {
        return scheduler.get();
    }

    public JobOperator operator() {
        return operator.get();
    }

    /** An extra data source, or the job's database for null. */
    public DataSource dataSource(@Nullable String name) {
        if (name == null) {
            return dataSource;
        }
        platform.settings().extraDataSource(name);
        return new JobDataSource(platform, name);
    }

    public EntityManager entityManager() {
        return entityManager.get();
    }

    /** Activates CDI's request scope on the calling thread until the result is closed. */
    public AutoCloseable requestScope() {
        if (!platform.hasBeans()) {
            return () -> {};
        }
        RequestContextController idle = idleRequestControllers.poll();
        RequestContextController controller = idle != null
                ? idle
                : platform.beans()
                        .createInstance()
                        .select(RequestContextController.class)
                        .get();
        boolean activated = controller.activate();
        return () -> {
            if (activated) {
                controller.deactivate();
            }
            idleRequestControllers.add(controller);
        };
    }

    @Override
    public void close() {
        try {
            scheduler.ifMade().ifPresent(RepositoryScheduler::stop);
            running.close();
            scheduler.ifMade().ifPresent(RepositoryScheduler::close);
        } finally {
            CURRENT.compareAndSet(this, null);
        }
    }
}
