package io.nightshift.runtime.internal.cdi;

import com.ibm.jbatch.container.cdi.BatchProducerBean;
import io.nightshift.context.JobScoped;
import io.nightshift.context.StepScoped;
import io.nightshift.runtime.internal.Engine;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.literal.NamedLiteral;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessInjectionPoint;
import jakarta.inject.Named;
import jakarta.inject.Qualifier;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Adds the engine and its scopes to a container that has {@link BatchProducers}, in place of JBatch's producers. */
public class BatchExtension implements Extension {
    private final Supplier<Engine> engine;
    private final Set<String> configured;
    private final Set<String> injectedByName = ConcurrentHashMap.newKeySet();

    public BatchExtension(Engine engine) {
        this(() -> engine, engine.platform().settings().extraDataSources());
    }

    /** For a container that starts before the engine does. */
    protected BatchExtension(Supplier<Engine> engine, Set<String> extraDataSources) {
        this.engine = engine;
        this.configured = extraDataSources;
    }

    /** JBatch's producers answer for whichever artifact a thread made last. */
    protected void vetoStockProducers(@Observes ProcessAnnotatedType<BatchProducerBean> stock) {
        stock.veto();
    }

    protected void noteDataSource(@Observes ProcessInjectionPoint<?, DataSource> event) {
        event.getInjectionPoint().getQualifiers().stream()
                .filter(Named.class::isInstance)
                .map(named -> ((Named) named).value())
                .filter(name -> !name.isEmpty())
                .forEach(injectedByName::add);
    }

    protected void addBeansAndScopes(@Observes AfterBeanDiscovery discovery, BeanManager beans) {
        discovery.addContext(
                new LifetimeContext(JobScoped.class, scope -> scope.run().lifetime()));
        discovery.addContext(new LifetimeContext(
                StepScoped.class,
                scope -> scope.step() == null ? null : scope.requireStep().lifetime()));
        discovery.addBean().types(Engine.class).createWith(creation -> engine.get());
        // One that is not configured gets a bean too, so that only the jobs that use it fail, and are told the setting.
        var names = new TreeSet<>(configured);
        injectedByName.stream().filter(name -> beans.getBeans(name).isEmpty()).forEach(names::add);
        for (String name : names) {
            discovery
                    .addBean()
                    .types(DataSource.class)
                    .id("nightshift.datasource." + name)
                    .qualifiers(NamedLiteral.of(name), Extra.LITERAL)
                    .createWith(creation -> engine.get().dataSource(name));
        }
    }

    /** Keeps a named data source from being a default one as well. */
    @Qualifier
    @Retention(RetentionPolicy.RUNTIME)
    @interface Extra {
        Annotation LITERAL = new jakarta.enterprise.util.AnnotationLiteral<Extra>() {};
    }
}
