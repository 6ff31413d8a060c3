package io.nightshift.runtime.internal.artifact;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.ArtifactFactory;
import io.nightshift.job.ArtifactSetup;
import io.nightshift.parameter.JobParameters;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Lazy;
import io.nightshift.runtime.internal.cdi.CurrentContexts;
import io.nightshift.runtime.internal.chunk.ChunkWork;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.runtime.internal.definition.JobValidator;
import io.nightshift.runtime.internal.execution.Lifetime;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.Strand;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.Names;
import jakarta.batch.api.Batchlet;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/** Resolves refs: a Java job's own artifact, a bean's name, an id in {@code batch.xml}, or a class name, in that order. */
public final class Artifacts {
    private final Engine engine;
    private final Lazy<Map<String, String>> batchXml;
    private final Map<String, Source> byRef = new ConcurrentHashMap<>();
    private final Map<Class<?>, Source> byClass = new ConcurrentHashMap<>();

    /** A way to make an artifact. */
    private record Source(
            Predicate<Class<?>> implemented, Function<Lifetime, Object> maker, Optional<PropertyRules> rules) {}

    public Artifacts(Engine engine) {
        this.engine = engine;
        this.batchXml = new Lazy<>(() -> BatchXml.classNames(engine.platform().classLoader()));
    }

    /** What validation asks about the job's refs. */
    public JobValidator.Lookup lookup(JobDefinition job) {
        return new JobValidator.Lookup() {
            @Override
            public Optional<String> refProblem(String role, String ref) {
                if (isOwn(job, ref)) {
                    return Optional.empty();
                }
                try {
                    return Role.mismatch(role, ref, source(ref).implemented());
                } catch (NightshiftException e) {
                    return Optional.of(Faults.describe(e));
                }
            }

            @Override
            public boolean hasClass(String name) {
                return loadClass(name).isPresent();
            }
        };
    }

    /** What is wrong with the properties of the job's artifacts, each with its file and line. */
    public List<String> propertyProblems(JobDefinition job) {
        var problems = new ArrayList<String>();
        job.root().tree().forEach(artifact -> {
            String ref = artifact.text("ref");
            for (Element property : artifact.inside("properties")) {
                rules(job, ref)
                        .flatMap(rules -> rules.problem(ref, property.text("name"), property.text("value")))
                        .ifPresent(problem -> problems.add(job.source() + " line " + property.line() + ": " + problem));
            }
        });
        return problems;
    }

    private Optional<PropertyRules> rules(JobDefinition job, String ref) {
        try {
            return ref.isEmpty() || PropertyRules.isExpression(ref) || isOwn(job, ref)
                    ? Optional.empty()
                    : source(ref).rules();
        } catch (NightshiftException e) {
            // The check of the refs reports it.
            return Optional.empty();
        }
    }

    /** Whether Nightshift handles the step's skips and retries item by item. */
    public boolean isolates(JobDefinition job, Element step) {
        String writer = step.child("chunk")
                .flatMap(chunk -> chunk.child("writer"))
                .orElseThrow()
                .text("ref");
        return ChunkWork.isolates(
                step, !isOwn(job, writer) && source(writer).implemented().test(ItemWriter.class));
    }

    boolean isPlainBatchlet(JobDefinition job, Element step) {
        return step.child("batchlet")
                .map(batchlet -> batchlet.text("ref"))
                .filter(ref -> !ref.isEmpty()
                        && !isOwn(job, ref)
                        && source(ref).implemented().test(Batchlet.class))
                .isPresent();
    }

    /** Makes the artifact that an element names. A dependent one is destroyed with the lifetime. */
    public Object create(JobDefinition job, String role, String ref, JobParameters parameters, Lifetime lifetime) {
        Object artifact;
        try {
            ArtifactFactory<?> own = job.artifacts().get(ref);
            artifact = own != null
                    ? own.create(new Setup(
                            engine, parameters, type -> ofClass(type).maker().apply(lifetime)))
                    : ref.equals(JobProperties.JOB_STEP)
                            ? new JobStep()
                            : source(ref).maker().apply(lifetime);
        } catch (Exception | LinkageError e) {
            throw new NightshiftException("The " + role + " '" + ref + "' could not be made: " + Faults.describe(e), e);
        }
        Role.mismatch(role, ref, type -> type.isInstance(artifact)).ifPresent(problem -> {
            throw new NightshiftException(problem);
        });
        engine.serializer().trustHomeOf(artifact.getClass());
        return artifact;
    }

    private static boolean isOwn(JobDefinition job, String ref) {
        return job.artifacts().containsKey(ref) || ref.equals(JobProperties.JOB_STEP);
    }

    private Source source(String ref) {
        return byRef.computeIfAbsent(ref, this::resolve);
    }

    private Source resolve(String ref) {
        if (engine.platform().hasBeans() && !ref.isEmpty()) {
            BeanManager beans = engine.platform().beans();
            Bean<?> named = beans.resolve(beans.getBeans(ref));
            if (named != null) {
                return ofBean(named);
            }
        }
        String className = batchXml.get().getOrDefault(ref, ref);
        return ofClass(loadClass(className)
                .or(() -> engine.platform().namedClass(ref))
                .orElseThrow(() -> new NightshiftException(
                        className.equals(ref)
                                ? "there is no artifact '" + ref + "'."
                                        + Names.nearest(ref, knownRefs())
                                                .map(near -> " Did you mean '" + near + "'?")
                                                .orElse(
                                                        " A ref is a bean's name, an id in META-INF/batch.xml, or a class name.")
                                : "META-INF/batch.xml gives '" + ref + "' the class " + className
                                        + ", which is not there.")));
    }

    private Set<String> knownRefs() {
        var refs = new HashSet<>(batchXml.get().keySet());
        engine.platform().beans().getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(Bean::getName)
                .filter(Objects::nonNull)
                .forEach(refs::add);
        return refs;
    }

    private Optional<Class<?>> loadClass(String name) {
        try {
            return Optional.of(Class.forName(name, false, engine.platform().classLoader()));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (LinkageError e) {
            throw new NightshiftException(
                    "the class " + name + " cannot be loaded: " + Faults.describe(e)
                            + ". Add the library that it needs to the application.",
                    e);
        }
    }

    private Source ofClass(Class<?> type) {
        return byClass.computeIfAbsent(type, same -> {
            Optional<PlainInstances> plain = engine.platform().hasBeans() ? Optional.empty() : PlainInstances.of(type);
            if (plain.isPresent()) {
                return unmanaged(type, lifetime -> plain.get().create());
            }
            BeanManager beans = engine.platform().beans();
            Set<Bean<?>> exact = beans.getBeans(type, Any.Literal.INSTANCE).stream()
                    .filter(bean -> bean.getBeanClass() == type)
                    .collect(Collectors.toSet());
            Set<Bean<?>> usable = exact.isEmpty() && !isInstantiable(type)
                    ? beans.getBeans(type)
                    : exact.isEmpty() ? produced(beans, type) : exact;
            if (!usable.isEmpty()) {
                return ofBean(beans.resolve(usable));
            }
            var instances = new Lazy<>(() -> new InjectedInstances<>(beans, type));
            return unmanaged(type, lifetime -> instances.get().create(lifetime));
        });
    }

    private Source unmanaged(Class<?> type, Function<Lifetime, Object> maker) {
        engine.serializer().trustHomeOf(type);
        return new Source(wanted -> wanted.isAssignableFrom(type), maker, PropertyRules.of(type));
    }

    /** The beans of that type that producers make; a subclass that is a bean is not what the class name asks for. */
    private static Set<Bean<?>> produced(BeanManager beans, Class<?> type) {
        return beans.getBeans(type).stream()
                .filter(bean -> !type.isAssignableFrom(bean.getBeanClass()))
                .collect(Collectors.toSet());
    }

    private static boolean isInstantiable(Class<?> type) {
        return !type.isInterface() && !Modifier.isAbstract(type.getModifiers());
    }

    private Source ofBean(Bean<?> bean) {
        engine.serializer().trustHomeOf(bean.getBeanClass());
        List<Class<?>> types = bean.getTypes().stream()
                .map(type -> type instanceof ParameterizedType generic ? generic.getRawType() : type)
                .filter(Class.class::isInstance)
                .<Class<?>>map(type -> (Class<?>) type)
                .toList();
        return new Source(
                wanted -> types.stream().anyMatch(wanted::isAssignableFrom),
                lifetime -> instance(bean, lifetime),
                types.contains(bean.getBeanClass()) ? PropertyRules.of(bean.getBeanClass()) : Optional.empty());
    }

    private <T> Object instance(Bean<T> bean, Lifetime lifetime) {
        BeanManager beans = engine.platform().beans();
        CreationalContext<T> creation = beans.createCreationalContext(bean);
        if (bean.getScope() != Dependent.class) {
            // The instance itself: a client proxy need not have all of its interfaces, and costs time on each item.
            return beans.getContext(bean.getScope()).get(bean, creation);
        }
        T instance = bean.create(creation);
        lifetime.atEnd(() -> bean.destroy(instance, creation));
        return instance;
    }

    private record Setup(Engine engine, JobParameters parameters, Function<Class<?>, Object> beans)
            implements ArtifactSetup {
        @Override
        public Map<String, String> partition() {
            Strand.Partition partition = Scope.current().strand().partition();
            return partition == null ? Map.of() : partition.properties();
        }

        @Override
        public DataSource dataSource() {
            return engine.dataSource(null);
        }

        @Override
        public <T> T bean(Class<T> type) {
            return type.cast(beans.apply(type));
        }

        @Override
        public ExecutionContext jobContext() {
            return new CurrentContexts().jobContext();
        }

        @Override
        public ExecutionContext stepContext() {
            return new CurrentContexts().stepContext();
        }
    }
}
