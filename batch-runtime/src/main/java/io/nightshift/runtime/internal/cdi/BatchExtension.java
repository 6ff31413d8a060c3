package io.nightshift.runtime.internal.cdi;

import com.ibm.jbatch.container.cdi.BatchProducerBean;
import io.nightshift.context.JobScoped;
import io.nightshift.context.StepScoped;
import io.nightshift.runtime.internal.Engine;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.literal.NamedLiteral;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.inject.Qualifier;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import javax.sql.DataSource;

/** Adds the engine and its scopes to a container that has {@link BatchProducers}, in place of JBatch's producers. */
public final class BatchExtension implements Extension {
    private final Engine engine;

    public BatchExtension(Engine engine) {
        this.engine = engine;
    }

    /** JBatch's producers answer for whichever artifact a thread made last. */
    void vetoStockProducers(@Observes ProcessAnnotatedType<BatchProducerBean> stock) {
        stock.veto();
    }

    void addBeansAndScopes(@Observes AfterBeanDiscovery discovery) {
        discovery.addContext(
                new LifetimeContext(JobScoped.class, scope -> scope.run().lifetime()));
        discovery.addContext(new LifetimeContext(
                StepScoped.class,
                scope -> scope.step() == null ? null : scope.requireStep().lifetime()));
        discovery.addBean().types(Engine.class).createWith(creation -> engine);
        for (String name : engine.platform().settings().extraDataSources()) {
            discovery
                    .addBean()
                    .types(DataSource.class)
                    .id("nightshift.datasource." + name)
                    .qualifiers(NamedLiteral.of(name), Extra.LITERAL)
                    .createWith(creation -> engine.dataSource(name));
        }
    }

    /** Keeps a named data source from being a default one as well. */
    @Qualifier
    @Retention(RetentionPolicy.RUNTIME)
    @interface Extra {
        Annotation LITERAL = new jakarta.enterprise.util.AnnotationLiteral<Extra>() {};
    }
}
