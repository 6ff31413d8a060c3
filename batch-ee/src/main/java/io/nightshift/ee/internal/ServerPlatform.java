package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Database;
import io.nightshift.persistence.internal.Owner;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.Schema;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Lazy;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.spi.StepObserver;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.enterprise.concurrent.ManagedExecutors;
import jakarta.enterprise.concurrent.ManagedTask;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The server's transactions, pools, JPA provider, threads and beans. Make it on a thread of the application. */
final class ServerPlatform implements Platform, AutoCloseable {
    private final TransactionManager manager = Jndi.require(
            TransactionManager.class, "java:jboss/TransactionManager", "java:appserver/TransactionManager");
    private final TransactionSynchronizationRegistry registry =
            Jndi.require(TransactionSynchronizationRegistry.class, "java:comp/TransactionSynchronizationRegistry");
    private final ManagedExecutorService executor = Jndi.require(
            ManagedExecutorService.class,
            "java:comp/env/concurrent/nightshift",
            "java:comp/DefaultManagedExecutorService");
    private final ManagedThreadFactory threads =
            Jndi.require(ManagedThreadFactory.class, "java:comp/DefaultManagedThreadFactory");
    private final BeanManager beans = Jndi.require(BeanManager.class, "java:comp/BeanManager");
    private final NamedPools pools = NamedPools.lookUp();

    /** Looked up by a job, since the enterprise bean that boots the engine may be denied it. */
    private final Lazy<UserTransaction> transactions = new Lazy<>(() -> new ServerTransactions(
            Jndi.require(UserTransaction.class, "java:jboss/UserTransaction", "java:comp/UserTransaction")));

    /** JBatch would repeat each failure in the log, with no secret masked. Held, or the logger forgets its level. */
    private final Logger jbatchLog = Logger.getLogger("com.ibm.jbatch");

    private final boolean quietened;
    private final ApplicationClasses application;
    private final Settings settings;
    private final Owner owner;
    private final Connections connections;
    private final DataSource enlisted;
    private final Lazy<EntityManagerFactory> repositoryUnit;
    private final Lazy<EntityManagerFactory> scannedUnit;
    private final Lazy<EntityManagerFactory> applicationUnit = new Lazy<>(this::findApplicationUnit);
    private final Lazy<Repository> repository = new Lazy<>(this::openRepository);

    ServerPlatform(ApplicationClasses application) {
        this.application = application;
        this.settings = Settings.load(pools.settings(), System.getenv(), application.loader());
        this.owner = Owner.create(settings.lease());
        this.connections = new Connections(manager, registry, owner);
        this.enlisted = connections.enlisted(pools.main());
        this.repositoryUnit = new Lazy<>(() -> PersistenceUnits.repository(connections.apart(pools.main())));
        this.scannedUnit = new Lazy<>(
                () -> PersistenceUnits.application(Engine.current().dataSource(null), application.entities()));
        this.quietened = jbatchLog.getLevel() == null;
        if (quietened) {
            jbatchLog.setLevel(Level.OFF);
        }
    }

    private Repository openRepository() {
        DataSource apart = connections.apart(pools.main());
        Database database = Database.postgres();
        try {
            Schema.ensureCurrent(apart, database);
            // Now, so that a provider that cannot run it fails the deployment.
            repositoryUnit.get();
            return new Repository(repositoryUnit, apart, database, owner);
        } catch (SQLException e) {
            throw new NightshiftException(
                    "Cannot use the database " + settings.database().shown() + ": "
                            + Faults.sentence(Faults.describe(e)) + " Check the rights of the data source's user.",
                    e);
        }
    }

    private EntityManagerFactory findApplicationUnit() {
        return ServerExtension.producedByApplication(EntityManagerFactory.class, beans)
                .or(() -> ServerExtension.producedByApplication(EntityManager.class, beans)
                        .map(EntityManager::getEntityManagerFactory))
                .orElseGet(() -> application.declaresUnit() ? declaredUnit() : scannedUnit.get());
    }

    private EntityManagerFactory declaredUnit() {
        return ServerExtension.unitOfServer(beans)
                .orElseThrow(
                        () -> new NightshiftException(
                                "The server runs the units of META-INF/persistence.xml, and a job must be told which to use. Add this field to a bean: @Produces @PersistenceContext EntityManager entities;"));
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Repository repository() {
        return repository.get();
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public BeanManager beans() {
        return beans;
    }

    @Override
    public UserTransaction transactions() {
        return transactions.get();
    }

    @Override
    public TransactionSynchronizationRegistry transactionRegistry() {
        return registry;
    }

    @Override
    public DataSource enlistedDataSource() {
        return enlisted;
    }

    @Override
    public DataSource plainDataSource(@Nullable String name) {
        return connections.unenlisted(pools.named(name));
    }

    @Override
    public EntityManagerFactory applicationUnit() {
        return applicationUnit.get();
    }

    @Override
    public ClassLoader classLoader() {
        return application.loader();
    }

    @Override
    public boolean isApplicationClass(Class<?> type) {
        return application.holds(type);
    }

    @Override
    public Optional<Class<?>> namedClass(String name) {
        return application.named(name);
    }

    /** Not the executor's: a job waits for its partitions and flows, which must not queue behind it. */
    @Override
    public Thread newThread(String name, Runnable work) {
        Thread thread = threads.newThread(work);
        thread.setName(name);
        return thread;
    }

    @Override
    public void runJob(String threadName, Runnable job) {
        Runnable named = () -> {
            Thread thread = Thread.currentThread();
            String pooled = thread.getName();
            thread.setName(threadName);
            try {
                job.run();
            } finally {
                thread.setName(pooled);
            }
        };
        try {
            executor.execute(ManagedExecutors.managedTask(
                    named, Map.of(ManagedTask.LONGRUNNING_HINT, "true", ManagedTask.IDENTITY_NAME, threadName), null));
        } catch (RejectedExecutionException full) {
            // The launch is already recorded, and max-jobs has allowed it.
            newThread(threadName, job).start();
        }
    }

    /** The ready artifacts reach a database only through the step's services. */
    @Override
    public boolean mayGoPastRuntime(Object artifact) {
        PersistenceContexts.noteFields(artifact, PersistenceContexts.fieldsOf(artifact.getClass()));
        return !artifact.getClass().getName().startsWith("io.nightshift.jobs.");
    }

    @Override
    public Collection<EntityManager> ownEntityManagers() {
        return PersistenceContexts.all();
    }

    @Override
    public @Nullable StepObserver observer() {
        return null;
    }

    @Override
    public void close() {
        try (connections) {
            if (quietened) {
                jbatchLog.setLevel(null);
            }
            scannedUnit.ifMade().ifPresent(EntityManagerFactory::close);
            repositoryUnit.ifMade().ifPresent(EntityManagerFactory::close);
        }
    }
}
