package io.nightshift.se.internal;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.Engine;
import jakarta.annotation.Resource;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import javax.sql.DataSource;
import org.jboss.weld.injection.spi.JpaInjectionServices;
import org.jboss.weld.injection.spi.ResourceInjectionServices;
import org.jboss.weld.injection.spi.ResourceReferenceFactory;
import org.jboss.weld.injection.spi.helpers.SimpleResourceReference;

/** The injection that a server would do, and that Weld alone would leave null. */
final class ServerInjection {
    private ServerInjection() {}

    /** {@code @PersistenceContext} and {@code @PersistenceUnit}. */
    record Persistence(Engine engine) implements JpaInjectionServices {
        @Override
        public ResourceReferenceFactory<EntityManager> registerPersistenceContextInjectionPoint(InjectionPoint point) {
            return () -> new SimpleResourceReference<>(engine.entityManager());
        }

        @Override
        public ResourceReferenceFactory<EntityManagerFactory> registerPersistenceUnitInjectionPoint(
                InjectionPoint point) {
            return () -> new SimpleResourceReference<>(engine.platform().applicationUnit());
        }

        @Override
        public void cleanup() {}
    }

    /** {@code @Resource}, for what needs no naming service. */
    record Resources(Engine engine) implements ResourceInjectionServices {
        @Override
        public ResourceReferenceFactory<Object> registerResourceInjectionPoint(InjectionPoint point) {
            return () -> new SimpleResourceReference<>(resource(point));
        }

        @Override
        public ResourceReferenceFactory<Object> registerResourceInjectionPoint(String jndiName, String mappedName) {
            throw new NightshiftException("There is no naming service in which to look up " + jndiName + ".");
        }

        private Object resource(InjectionPoint point) {
            Resource resource = point.getAnnotated().getAnnotation(Resource.class);
            String name = resource.lookup() + resource.mappedName() + resource.name();
            if (point.getType() == UserTransaction.class) {
                return Narayana.USER_TRANSACTION;
            }
            if (point.getType() == TransactionSynchronizationRegistry.class) {
                return Narayana.REGISTRY;
            }
            if (point.getType() == DataSource.class && (name.isEmpty() || name.equals("java:comp/DefaultDataSource"))) {
                return engine.dataSource(null);
            }
            throw new NightshiftException(
                    point.getMember().getName()
                            + " is a @Resource, and outside a server there is no naming service. Use @Inject, with @Named for an extra data source.");
        }

        @Override
        public void cleanup() {}
    }
}
