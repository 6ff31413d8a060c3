package io.nightshift.ee.internal;

import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.cdi.BatchExtension;
import io.nightshift.runtime.internal.cdi.BatchProducers;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.ProcessProducer;
import jakarta.enterprise.inject.spi.ProcessSyntheticBean;
import jakarta.interceptor.Interceptor;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceContext;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Nightshift's beans and scopes in the server's container. The application's own producers of resources come first. */
public class ServerExtension extends BatchExtension {
    private static final Map<Class<?>, Supplier<Object>> RESOURCES = Map.of(
            DataSource.class, () -> Deployment.engine().dataSource(null),
            EntityManager.class, () -> Deployment.engine().entityManager(),
            EntityManagerFactory.class, () -> Deployment.engine().platform().applicationUnit());

    private static final Map<Class<?>, Bean<?>> PRODUCED_BY_APPLICATION = new ConcurrentHashMap<>();

    private final boolean inServer = ServerRuntimes.seBoot().isEmpty();

    public ServerExtension() {
        super(Deployment::engine, Set.of());
    }

    static <T> Optional<T> producedByApplication(Class<T> resource, BeanManager beans) {
        return Optional.ofNullable(PRODUCED_BY_APPLICATION.get(resource)).map(bean -> reference(bean, resource, beans));
    }

    /** Since Jakarta EE 11 the server has a bean for each declared unit. Empty unless exactly one is the default. */
    static Optional<EntityManagerFactory> unitOfServer(BeanManager beans) {
        List<Bean<?>> units = beans.getBeans(EntityManagerFactory.class).stream()
                .filter(bean -> bean.getBeanClass() != ServerExtension.class)
                .toList();
        return units.size() == 1
                ? Optional.of(reference(units.getFirst(), EntityManagerFactory.class, beans))
                : Optional.empty();
    }

    private static <T> T reference(Bean<?> bean, Class<T> type, BeanManager beans) {
        return type.cast(beans.getReference(bean, type, beans.createCreationalContext(bean)));
    }

    /** Servers differ in whether they would find these by themselves. */
    void vetoDiscoveredProducers(@Observes ProcessAnnotatedType<BatchProducers> producers) {
        if (inServer
                && producers.getAnnotatedType().getMethods().stream().anyMatch(ServerExtension::producesResource)) {
            producers.veto();
        }
    }

    void addProducersButForResources(@Observes BeforeBeanDiscovery discovery) {
        if (!inServer) {
            return;
        }
        // Before the two runtimes' beans clash, which would fail the deployment without the remedy.
        ServerRuntimes.refuseTakeover();
        Engine.openOnDemand(Deployment::engine);
        discovery
                .addAnnotatedType(BatchProducers.class, "nightshift.producers")
                .filterMethods(ServerExtension::producesResource)
                .forEach(method -> method.remove(Produces.class::isInstance));
    }

    private static boolean producesResource(AnnotatedMethod<?> method) {
        return method.isAnnotationPresent(Produces.class) && RESOURCES.containsKey(method.getBaseType());
    }

    void noteResources(@Observes ProcessBean<?> event) {
        Bean<?> bean = event.getBean();
        if (!(event instanceof ProcessSyntheticBean) && bean.getQualifiers().contains(Default.Literal.INSTANCE)) {
            RESOURCES.keySet().stream()
                    .filter(bean.getTypes()::contains)
                    .forEach(type -> PRODUCED_BY_APPLICATION.merge(
                            type, bean, (first, next) -> next.isAlternative() ? next : first));
        }
    }

    @Override
    protected void addBeansAndScopes(@Observes AfterBeanDiscovery discovery, BeanManager beans) {
        if (!inServer) {
            return;
        }
        super.addBeansAndScopes(discovery, beans);
        RESOURCES.forEach((type, resource) -> {
            if (!PRODUCED_BY_APPLICATION.containsKey(type)) {
                // An alternative, so that it does not clash with the server's bean for a declared unit.
                discovery
                        .addBean()
                        .types(type)
                        .alternative(true)
                        .priority(Interceptor.Priority.LIBRARY_BEFORE)
                        .id("nightshift." + type.getName())
                        .createWith(creation -> resource.get());
            }
        });
    }

    <T> void watchFields(@Observes ProcessInjectionTarget<T> event) {
        AnnotatedType<T> type = event.getAnnotatedType();
        List<Field> fields = PersistenceContexts.fieldsOf(type.getJavaClass());
        if (!fields.isEmpty()) {
            event.setInjectionTarget(new PersistenceContexts.Injected<>(event.getInjectionTarget(), fields));
        }
    }

    <T> void watchProducers(@Observes ProcessProducer<T, EntityManager> event) {
        PersistenceContext declared = event.getAnnotatedMember().getAnnotation(PersistenceContext.class);
        if (declared != null) {
            event.setProducer(new PersistenceContexts.Produced<>(event.getProducer(), declared));
        }
    }

    /** A deployment that fails half-way has no web application to end. */
    void end(@Observes BeforeShutdown shutdown) {
        Deployment.end();
    }
}
