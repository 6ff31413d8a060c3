package io.nightshift.se.internal;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.cdi.BatchExtension;
import io.nightshift.runtime.internal.cdi.BatchProducers;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.DefinitionException;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.UserTransaction;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;
import org.jboss.weld.transaction.spi.TransactionServices;

/** Starts Weld with the application's beans, Nightshift's and JTA. */
final class Containers {
    private Containers() {}

    static WeldContainer start(Application application, Engine engine) {
        // Narayana's beans must not be the first to touch it, or it would boot with its own defaults.
        requireNonNull(Narayana.MANAGER);
        var weld = new Weld("nightshift-" + System.nanoTime())
                .setClassLoader(application.classLoader())
                .skipShutdownHook()
                .property("org.jboss.weld.bootstrap.concurrentDeployment", false)
                .property("org.jboss.weld.bootstrap.preloaderThreadPoolSize", 0)
                .addExtension(new BatchExtension(engine))
                .addServices(
                        new Transactions(),
                        new ServerInjection.Persistence(engine),
                        new ServerInjection.Resources(engine))
                .addBeanClasses(BatchProducers.class, TransactionProducer.class);
        try {
            application.unlistedBeans().forEach(weld::addBeanClass);
            return weld.initialize();
        } catch (DeploymentException | DefinitionException e) {
            throw new InvalidRequestException(
                    "The application's beans cannot be wired: "
                            + String.valueOf(e.getMessage()).strip(),
                    e);
        }
    }

    /** Weld provides this bean only in a server. */
    @Dependent
    static class TransactionProducer {
        @Produces
        static UserTransaction userTransaction() {
            return Narayana.USER_TRANSACTION;
        }
    }

    /** Makes transactional observers work. */
    private static final class Transactions implements TransactionServices {
        @Override
        public void registerSynchronization(Synchronization observer) {
            Narayana.REGISTRY.registerInterposedSynchronization(observer);
        }

        @Override
        public boolean isTransactionActive() {
            return Narayana.REGISTRY.getTransactionStatus() != Status.STATUS_NO_TRANSACTION;
        }

        @Override
        public UserTransaction getUserTransaction() {
            return Narayana.USER_TRANSACTION;
        }

        @Override
        public void cleanup() {}
    }
}
