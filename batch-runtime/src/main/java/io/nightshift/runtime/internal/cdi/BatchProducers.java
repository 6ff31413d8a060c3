package io.nightshift.runtime.internal.cdi;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContexts;
import io.nightshift.explore.JobExplorer;
import io.nightshift.launch.JobLauncher;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobOperations;
import io.nightshift.parameter.JobParameters;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.execution.Scope;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.operations.JobOperator;
import jakarta.batch.runtime.context.JobContext;
import jakarta.batch.runtime.context.StepContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.AnnotatedParameter;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The injectable properties, contexts and services. */
@Dependent
public class BatchProducers {
    BatchProducers() {}

    /** The current artifact's value for a {@link BatchProperty} field; null if unset or empty. */
    public static @Nullable String value(Field field) {
        return value(requireNonNull(field.getAnnotation(BatchProperty.class)).name(), field.getName());
    }

    /** The current artifact's property, by the annotation's name or else the member's; null if unset or empty. */
    private static @Nullable String value(String annotated, String member) {
        Scope scope = Scope.find();
        String value = scope == null ? null : scope.properties().get(annotated.isEmpty() ? member : annotated);
        return value == null || value.isEmpty() ? null : value;
    }

    private static <T> @Nullable T property(InjectionPoint point, String expectation, Function<String, T> parse) {
        String annotated = point.getQualifiers().stream()
                .filter(BatchProperty.class::isInstance)
                .map(qualifier -> ((BatchProperty) qualifier).name())
                .findFirst()
                .orElse("");
        String member = point.getAnnotated() instanceof AnnotatedParameter<?> parameter
                ? parameter.getJavaParameter().getName()
                : point.getMember() == null ? "" : point.getMember().getName();
        String value = value(annotated, member);
        try {
            return value == null ? null : parse.apply(value);
        } catch (NumberFormatException e) {
            throw new NightshiftException(
                    "property '" + (annotated.isEmpty() ? member : annotated) + "': expected " + expectation
                            + ", found \"" + value + "\".",
                    e);
        }
    }

    @Produces
    @BatchProperty
    static @Nullable String text(InjectionPoint point) {
        return property(point, "text", value -> value);
    }

    @Produces
    @BatchProperty
    static Boolean truth(InjectionPoint point) {
        return Boolean.valueOf(text(point));
    }

    @Produces
    @BatchProperty
    static @Nullable Short shortNumber(InjectionPoint point) {
        return property(point, "a whole number", Short::valueOf);
    }

    @Produces
    @BatchProperty
    static @Nullable Integer intNumber(InjectionPoint point) {
        return property(point, "a whole number", Integer::valueOf);
    }

    @Produces
    @BatchProperty
    static @Nullable Long longNumber(InjectionPoint point) {
        return property(point, "a whole number", Long::valueOf);
    }

    @Produces
    @BatchProperty
    static @Nullable Float floatNumber(InjectionPoint point) {
        return property(point, "a number", Float::valueOf);
    }

    @Produces
    @BatchProperty
    static @Nullable Double doubleNumber(InjectionPoint point) {
        return property(point, "a number", Double::valueOf);
    }

    @Produces
    static JobContext jobContext() {
        return new CurrentJobContext();
    }

    @Produces
    static StepContext stepContext() {
        return new CurrentStepContext();
    }

    @Produces
    static ExecutionContexts executionContexts() {
        return new CurrentContexts();
    }

    /** Refuses a bean that would keep the first job's values for every later job. */
    @Produces
    static JobParameters parameters(InjectionPoint point) {
        Bean<?> into = point.getBean();
        boolean direct =
                !(point.getAnnotated() != null && point.getAnnotated().getBaseType() instanceof ParameterizedType);
        if (into != null
                && direct
                && (into.getScope() == ApplicationScoped.class || into.getScope() == Singleton.class)) {
            throw new NightshiftException(
                    into.getBeanClass().getName()
                            + " outlives the job, so it cannot hold JobParameters. Make it @JobScoped or @StepScoped, or inject Instance<JobParameters>.");
        }
        return Scope.current().run().parameters();
    }

    @Produces
    static DataSource dataSource(Engine engine) {
        return engine.dataSource(null);
    }

    @Produces
    static EntityManager entityManager(Engine engine) {
        return engine.entityManager();
    }

    @Produces
    static EntityManagerFactory entityManagerFactory(Engine engine) {
        return engine.platform().applicationUnit();
    }

    @Produces
    static JobLauncher launcher(Engine engine) {
        return engine.launcher();
    }

    @Produces
    static JobExplorer explorer(Engine engine) {
        return engine.explorer();
    }

    @Produces
    static JobOperations operations(Engine engine) {
        return engine.operations();
    }

    @Produces
    static ControlRoom controlRoom(Engine engine) {
        return engine.controlRoom();
    }

    @Produces
    static JobOperator operator(Engine engine) {
        return engine.operator();
    }
}
