package io.nightshift.runtime.internal;

import io.nightshift.persistence.internal.Repository;
import io.nightshift.spi.StepObserver;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What the runtime needs from its surroundings. Any method may wait for a part that is still booting. */
public interface Platform {
    Settings settings();

    /** The repository, with its schema current. */
    Repository repository();

    /** The clock that schedules, windows and retention go by. */
    Clock clock();

    BeanManager beans();

    /** False if {@link #beans} would hold nothing of the application's, so that a job may run without it. */
    default boolean hasBeans() {
        return true;
    }

    UserTransaction transactions();

    TransactionSynchronizationRegistry transactionRegistry();

    /** The job's database, enlisted in JTA. */
    DataSource enlistedDataSource();

    /** A data source outside JTA: an extra one by its name, or the job's database for null. */
    DataSource plainDataSource(@Nullable String name);

    /** The application's entities, as a JTA persistence unit. */
    EntityManagerFactory applicationUnit();

    /** Loads the application's classes and job XML. */
    ClassLoader classLoader();

    /** Whether the class is the application's own, rather than a library's. */
    boolean isApplicationClass(Class<?> type);

    /** The application's class that is {@code @Named} so, though it is no bean for lack of a scope. */
    Optional<Class<?>> namedClass(String name);

    /** A thread that keeps the JVM alive, and has the application's class loader. */
    Thread newThread(String name, Runnable work);

    /** Whether the job's database is PostgreSQL and the only resource that a JTA transaction can have. */
    default boolean commitsInSql() {
        return false;
    }

    /** Runs a top-level job, which waits for nothing else that is run this way. */
    default void runJob(String threadName, Runnable job) {
        newThread(threadName, job).start();
    }

    /**
     * Whether the artifact can reach the job's database past the runtime's data source and entity manager. In
     * a server it can: by a lookup, a {@code @Resource}, a {@code @PersistenceContext} or an enterprise bean.
     */
    default boolean mayGoPastRuntime(Object artifact) {
        return false;
    }

    /** The platform's own transaction-scoped entity managers that the application holds, one per unit. */
    default Collection<EntityManager> ownEntityManagers() {
        return List.of();
    }

    @Nullable
    StepObserver observer();
}
