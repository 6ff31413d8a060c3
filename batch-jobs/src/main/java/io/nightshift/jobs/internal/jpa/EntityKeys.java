package io.nightshift.jobs.internal.jpa;

import io.nightshift.NightshiftException;
import io.nightshift.spi.Names;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.EmbeddableType;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.SingularAttribute;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The id, version and other attributes of one entity class. */
public final class EntityKeys {
    private static final int COMPOSITE_IDS_PER_QUERY = 200;

    /** A basic attribute, or one within an embedded one. */
    record KeyAttribute(List<SingularAttribute<?, ?>> steps) {
        String path() {
            return steps.stream().map(Attribute::getName).collect(Collectors.joining("."));
        }

        Class<?> type() {
            return steps.getLast().getJavaType();
        }

        @Nullable
        Object of(Object entity) {
            Object value = entity;
            for (int i = 0; i < steps.size() && value != null; i++) {
                value = read(steps.get(i).getJavaMember(), value);
            }
            return value;
        }

        jakarta.persistence.criteria.Path<?> from(Root<?> root) {
            jakarta.persistence.criteria.Path<?> path = root;
            for (SingularAttribute<?, ?> step : steps) {
                path = path.get(step.getName());
            }
            return path;
        }
    }

    private final EntityType<?> type;
    private final List<KeyAttribute> id = new ArrayList<>();
    private final @Nullable Member version;
    private final boolean generated;
    private final boolean flat;

    public EntityKeys(EntityManagerFactory factory, Class<?> entityClass) {
        type = Stream.<Class<?>>iterate(entityClass, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner ->
                        factory.getMetamodel().getEntities().stream().filter(entity -> entity.getJavaType() == owner))
                .findFirst()
                .orElseThrow(
                        () -> new NightshiftException(entityClass.getName() + " is not an entity of the application."));
        List<SingularAttribute<?, ?>> attributes = List.copyOf(type.getSingularAttributes());
        List<SingularAttribute<?, ?>> ids = type.hasSingleIdAttribute()
                ? attributes.stream().filter(SingularAttribute::isId).toList()
                : List.copyOf(type.getIdClassAttributes());
        for (SingularAttribute<?, ?> attribute : ids) {
            if (attribute.getType() instanceof EmbeddableType<?> embedded) {
                embedded.getSingularAttributes().forEach(part -> id.add(new KeyAttribute(List.of(attribute, part))));
            } else {
                id.add(new KeyAttribute(List.of(attribute)));
            }
        }
        id.sort(Comparator.comparing(KeyAttribute::path));
        version = attributes.stream()
                .filter(SingularAttribute::isVersion)
                .map(Attribute::getJavaMember)
                .findFirst()
                .orElse(null);
        flat = !(version instanceof Method)
                && factory.getMetamodel().getEntities().stream()
                        .filter(other -> type.getJavaType().isAssignableFrom(other.getJavaType()))
                        .allMatch(EntityKeys::hasOnlyValues);
        generated = ids.stream()
                .anyMatch(attribute ->
                        ((AnnotatedElement) attribute.getJavaMember()).isAnnotationPresent(GeneratedValue.class));
    }

    /** Empty while the entity has none. */
    public Optional<List<Object>> id(Object entity) {
        var values = new ArrayList<Object>(id.size());
        for (KeyAttribute part : id) {
            Object value = part.of(entity);
            if (value == null || (generated && part.type().isPrimitive() && ((Number) value).longValue() == 0)) {
                return Optional.empty();
            }
            values.add(value);
        }
        return Optional.of(values);
    }

    /** False if a generated id or a version shows that the entity has been stored before. */
    public boolean isNew(Object entity) {
        Object number = version == null ? null : read(version, entity);
        boolean primitive = version instanceof Field field && field.getType().isPrimitive();
        return !generated && (number == null || (primitive && ((Number) number).longValue() == 0));
    }

    /** Puts back the version that the entity has now, which a failed insert would leave set. */
    public Runnable versionRestorer(Object entity) {
        if (!(version instanceof Field field)) {
            return () -> {};
        }
        Object before = read(field, entity);
        return () -> {
            try {
                field.set(entity, before);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        };
    }

    /** Brings those of the entities that are stored into the persistence context, and returns their ids. */
    public Set<List<Object>> load(EntityManager manager, List<?> entities) {
        List<List<Object>> ids =
                entities.stream().map(this::id).flatMap(Optional::stream).toList();
        var stored = new HashSet<List<Object>>();
        int step = id.size() == 1 ? Math.max(1, ids.size()) : COMPOSITE_IDS_PER_QUERY;
        for (int from = 0; from < ids.size(); from += step) {
            find(manager, type.getJavaType(), ids.subList(from, Math.min(ids.size(), from + step)))
                    .forEach(entity -> id(entity).ifPresent(stored::add));
        }
        return stored;
    }

    /** Whether flushing such an entity can save nothing else, and its version can be put back. */
    boolean isFlat() {
        return flat;
    }

    String name() {
        return type.getName();
    }

    Class<?> javaType() {
        return type.getJavaType();
    }

    List<KeyAttribute> idKeys() {
        return id;
    }

    KeyAttribute attribute(String name) {
        List<String> names = type.getSingularAttributes().stream()
                .filter(attribute -> attribute.getPersistentAttributeType() == Attribute.PersistentAttributeType.BASIC)
                .map(Attribute::getName)
                .toList();
        if (!names.contains(name)) {
            throw new NightshiftException(name() + " has no basic attribute '" + name + "'." + Names.hint(name, names));
        }
        return new KeyAttribute(List.of(type.getSingularAttribute(name)));
    }

    private <E> List<E> find(EntityManager manager, Class<E> entityClass, List<List<Object>> ids) {
        if (id.size() == 1) {
            return manager.createQuery(
                            "select e from " + name() + " e where e."
                                    + id.get(0).path() + " in :ids",
                            entityClass)
                    .setParameter(
                            "ids", ids.stream().map(values -> values.get(0)).toList())
                    .getResultList();
        }
        CriteriaBuilder criteria = manager.getCriteriaBuilder();
        CriteriaQuery<E> query = criteria.createQuery(entityClass);
        Root<E> root = query.from(entityClass);
        Predicate[] any = ids.stream()
                .map(values -> criteria.and(IntStream.range(0, id.size())
                        .mapToObj(i -> criteria.equal(id.get(i).from(root), values.get(i)))
                        .toArray(Predicate[]::new)))
                .toArray(Predicate[]::new);
        return manager.createQuery(query.where(criteria.or(any))).getResultList();
    }

    private static boolean hasOnlyValues(ManagedType<?> owner) {
        return owner.getAttributes().stream()
                .allMatch(attribute -> attribute instanceof SingularAttribute<?, ?> single
                        && !single.isAssociation()
                        && (!(single.getType() instanceof EmbeddableType<?> embedded) || hasOnlyValues(embedded)));
    }

    private static @Nullable Object read(Member member, Object owner) {
        try {
            ((AccessibleObject) member).setAccessible(true);
            return member instanceof Field field ? field.get(owner) : ((Method) member).invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new NightshiftException("Cannot read " + member + ".", e);
        }
    }
}
