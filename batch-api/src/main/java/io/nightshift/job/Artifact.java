package io.nightshift.job;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.item.ItemStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Any artifact as job XML would name it, with properties for its {@code @BatchProperty} fields. Immutable.
 *
 * <p>The compiler cannot check its type, so the builders also take typed instances, classes and factories.
 */
public final class Artifact {

    private final @Nullable String ref;
    private final @Nullable ArtifactFactory<?> factory;
    private final @Nullable Object instance;
    private final Map<String, String> properties;

    private Artifact(
            @Nullable String ref,
            @Nullable ArtifactFactory<?> factory,
            @Nullable Object instance,
            Map<String, String> properties) {
        this.ref = ref;
        this.factory = factory;
        this.instance = instance;
        this.properties = properties;
    }

    /** A CDI bean's name, or an id in {@code META-INF/batch.xml}. */
    public static Artifact named(String ref) {
        if (ref.isBlank()) {
            throw new InvalidRequestException("An artifact's name is blank. Give a bean name or a batch.xml id.");
        }
        return new Artifact(Values.text(ref), null, null, Map.of());
    }

    /** The bean of this class, or else a new injected instance for each step execution and partition. */
    public static Artifact of(Class<?> type) {
        return named(type.getName());
    }

    /** What the factory makes for each step execution and partition. */
    public static Artifact from(ArtifactFactory<?> factory) {
        return new Artifact(null, requireNonNull(factory), null, Map.of());
    }

    /** One object for every execution and partition. */
    static Artifact shared(Object instance) {
        return new Artifact(null, setup -> instance, requireNonNull(instance), Map.of());
    }

    /** Sets a property to the value's text, which is never evaluated. */
    public Artifact property(String name, Object value) {
        return with(name, Values.text(value));
    }

    /** Sets a property to the value that a job parameter has in each execution. */
    public Artifact propertyFromParameter(String name, String parameter) {
        return with(name, Values.parameter(parameter));
    }

    /** Sets a property to the value that the plan gives each partition. */
    public Artifact propertyFromPartition(String name, String planProperty) {
        return with(name, Values.partitionProperty(planProperty));
    }

    /** Whether this is one object that would mix up the positions of the partitions that share it. */
    boolean sharesState() {
        return instance instanceof ItemStream stream
                && !ExclusiveStream.statefulParts(stream).isEmpty();
    }

    /** The same artifact, with each object that its factory makes passed through the wrapper. */
    Artifact wrapped(UnaryOperator<Object> wrapper) {
        ArtifactFactory<?> maker = factory;
        return maker == null
                ? this
                : new Artifact(ref, setup -> wrapper.apply(maker.create(setup)), instance, properties);
    }

    /** An artifact of the job's own gets a ref made of its owner's name and its role, so it is the same in any JVM. */
    XmlElement toXml(String tag, Owner owner, String role) {
        return applyTo(XmlElement.of(tag), owner, role);
    }

    XmlElement toXml(String tag, Owner owner) {
        return toXml(tag, owner, tag);
    }

    XmlElement applyTo(XmlElement element, Owner owner, String role) {
        return element.with("ref", ref != null ? ref : owner.name() + "." + role)
                .madeBy(factory)
                .addUnlessEmpty(XmlElement.properties(properties));
    }

    static XmlElement listeners(List<Artifact> listeners, Owner owner) {
        return XmlElement.of("listeners")
                .add(IntStream.range(0, listeners.size())
                        .mapToObj(i -> listeners.get(i).toXml("listener", owner, "listener" + (i + 1)))
                        .toList());
    }

    private Artifact with(String name, String value) {
        var all = new LinkedHashMap<>(properties);
        all.put(name, value);
        return new Artifact(ref, factory, instance, all);
    }
}
