package io.nightshift.se.internal;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Database;
import io.nightshift.persistence.internal.Owner;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.Schema;
import io.nightshift.persistence.internal.sqlite.SqliteUrls;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Lazy;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.spi.StepObserver;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jboss.weld.environment.se.WeldContainer;
import org.jspecify.annotations.Nullable;

/** Boots the parts side by side, since each is mostly class loading, and closes them in order. */
public final class SePlatform implements Platform, AutoCloseable {
    private final Settings settings;
    private final Application application;
    private final @Nullable StepObserver observer;
    private final Clock clock;
    private final Owner owner;
    private final Pools pools;
    private final Lazy<EntityManagerFactory> repositoryUnit;
    private final Lazy<EntityManagerFactory> applicationUnit;
    private final Lazy<Database> database;
    private final Lazy<Repository> repository;
    private final Lazy<WeldContainer> container;
    private final List<Thread> booting = new ArrayList<>();
    private final Lazy<Boolean> hasBeans;
    private final CountDownLatch firstConnection = new CountDownLatch(1);
    private @Nullable Engine engine;
    private boolean expectsJobs;
    private boolean expectsHistory;
    private boolean closed;

    public SePlatform(Settings settings, Application application, @Nullable StepObserver observer, Clock clock) {
        this.clock = clock;
        this.settings = settings;
        this.application = application;
        this.observer = observer;
        this.owner = Owner.create(settings.lease());
        this.pools = new Pools(settings, owner);
        boolean sqlite = Pools.isSqlite(settings.database());
        this.repositoryUnit = new Lazy<>(() -> PersistenceUnits.repository(pools.repository(), sqlite));
        this.applicationUnit = new Lazy<>(() -> inApplication(
                () -> PersistenceUnits.application(requireNonNull(engine).dataSource(null), sqlite, application)));
        this.database = new Lazy<>(() -> sqlite
                ? Database.sqlite(SqliteUrls.file(settings.database().url()).orElseThrow())
                : Database.postgres());
        this.hasBeans = new Lazy<>(application::hasBeans);
        this.repository = new Lazy<>(this::openRepository);
        this.container = new Lazy<>(() -> inApplication(() -> Containers.start(application, requireNonNull(engine))));
    }

    /**
     * Starts the slow parts that every use needs. What fails in the background is tried again, and reported, by the
     * first call that needs it.
     */
    public void boot(Engine booted) {
        engine = booted;
        LibraryLogs.quieten();
        LateContainer.offer(container);
        inBackground("jdbc", () -> {
            try {
                pools.warmUp();
            } finally {
                firstConnection.countDown();
            }
        });
        inBackground("cdi", () -> {
            if (hasBeans()) {
                container.get();
            }
        });
    }

    /** Starts what running a job needs: transactions, and the application's entities if it has any. */
    public synchronized void expectJobs() {
        if (!expectsJobs) {
            expectsJobs = true;
            inBackground("jta", pools::enlisted);
            inBackground("entities", () -> {
                if (!application.entities().isEmpty() && PersistenceUnits.mayStartUnasked(application)) {
                    applicationUnit.get();
                }
            });
        }
    }

    /** Starts the repository's JPA model, unless jobs came first: most who run one never read history. */
    public synchronized void expectHistory() {
        if (!expectsJobs && !expectsHistory) {
            expectsHistory = true;
            inBackground("history", repositoryUnit::get);
        }
    }

    private synchronized void inBackground(String name, Runnable part) {
        if (closed) {
            return;
        }
        Thread thread = newThread("nightshift-boot-" + name, () -> {
            try {
                part.run();
            } catch (RuntimeException | LinkageError e) {
                System.getLogger(SePlatform.class.getName()).log(System.Logger.Level.DEBUG, "Not booted yet", e);
            }
        });
        thread.setDaemon(true);
        booting.add(thread);
        thread.start();
    }

    private Repository openRepository() {
        try {
            // Opening a second connection beside the first would only slow both.
            var _ = firstConnection.await(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        try {
            Schema.ensureCurrent(pools.repository(), database.get());
            return new Repository(repositoryUnit, pools.repository(), database.get(), owner);
        } catch (NightshiftException e) {
            throw e;
        } catch (SQLException | RuntimeException e) {
            String reason = Faults.chain(e).stream()
                    .filter(SQLException.class::isInstance)
                    .findFirst()
                    .map(Throwable::getMessage)
                    .orElseGet(() -> Faults.describe(e));
            throw new NightshiftException(
                    "Cannot use the database " + settings.database().shown() + ": "
                            + Faults.sentence(Pools.withoutUrls(reason))
                            + " Check the URL, the user's rights and that the database is up.",
                    e);
        }
    }

    private <T> T inApplication(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(application.classLoader());
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public boolean commitsInSql() {
        return !Pools.isSqlite(settings.database());
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public Repository repository() {
        return repository.get();
    }

    @Override
    public BeanManager beans() {
        return container.get().getBeanManager();
    }

    @Override
    public boolean hasBeans() {
        return hasBeans.get();
    }

    @Override
    public UserTransaction transactions() {
        return Narayana.USER_TRANSACTION;
    }

    @Override
    public TransactionSynchronizationRegistry transactionRegistry() {
        return Narayana.REGISTRY;
    }

    @Override
    public DataSource enlistedDataSource() {
        return pools.enlisted();
    }

    @Override
    public DataSource plainDataSource(@Nullable String name) {
        return pools.plain(name);
    }

    @Override
    public EntityManagerFactory applicationUnit() {
        return applicationUnit.get();
    }

    @Override
    public ClassLoader classLoader() {
        return application.classLoader();
    }

    @Override
    public boolean isApplicationClass(Class<?> type) {
        return application.holds(type);
    }

    @Override
    public Optional<Class<?>> namedClass(String name) {
        return application.named(name);
    }

    @Override
    public Thread newThread(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(false);
        thread.setContextClassLoader(application.classLoader());
        return thread;
    }

    @Override
    public @Nullable StepObserver observer() {
        return observer;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        LateContainer.offer(null);
        try {
            for (Thread thread : booting) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        try (application;
                pools) {
            container.ifMade().ifPresent(WeldContainer::close);
            applicationUnit.ifMade().ifPresent(EntityManagerFactory::close);
            repositoryUnit.ifMade().ifPresent(EntityManagerFactory::close);
        } finally {
            database.ifMade().ifPresent(Database::close);
        }
    }
}
