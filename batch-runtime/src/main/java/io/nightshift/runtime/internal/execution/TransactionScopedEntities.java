package io.nightshift.runtime.internal.execution;

import io.nightshift.runtime.internal.Platform;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The injectable entity manager: one persistence context per JTA transaction, as in a server. */
public final class TransactionScopedEntities implements InvocationHandler {
    private static final Set<String> CHANGES =
            Set.of("persist", "merge", "remove", "refresh", "flush", "lock", "joinTransaction");

    private final Platform platform;

    private TransactionScopedEntities(Platform platform) {
        this.platform = platform;
    }

    public static EntityManager create(Platform platform) {
        return (EntityManager) Proxy.newProxyInstance(
                EntityManager.class.getClassLoader(),
                new Class<?>[] {EntityManager.class},
                new TransactionScopedEntities(platform));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return Reflection.identity(proxy, method, arguments, "the transaction's EntityManager");
        }
        if (method.getName().equals("close")) {
            throw new IllegalStateException(
                    "The injected EntityManager is closed with each transaction; do not close it.");
        }
        if (platform.transactionRegistry().getTransactionStatus() != Status.STATUS_NO_TRANSACTION) {
            return Reflection.call(method, ofTransaction(), arguments);
        }
        if (CHANGES.contains(method.getName())) {
            throw new jakarta.persistence.TransactionRequiredException(method.getName()
                    + " needs a transaction. Use a tasklet or a chunk step, or mark the method @Transactional.");
        }
        // Outside a transaction a manager holds a connection only during a statement, so it needs no closing.
        return Reflection.call(method, platform.applicationUnit().createEntityManager(), arguments);
    }

    private EntityManager ofTransaction() {
        TransactionSynchronizationRegistry registry = platform.transactionRegistry();
        var known = (EntityManager) registry.getResource(TransactionScopedEntities.class);
        if (known != null) {
            return known;
        }
        EntityManager entities = platform.applicationUnit().createEntityManager();
        registry.putResource(TransactionScopedEntities.class, entities);
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                entities.close();
            }
        });
        StepTransaction transaction = StepTransaction.current(registry);
        if (transaction != null) {
            transaction.usage().used(entities);
        }
        return entities;
    }
}
