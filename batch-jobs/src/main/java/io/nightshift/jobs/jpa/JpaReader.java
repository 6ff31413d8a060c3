package io.nightshift.jobs.jpa;

import static java.util.Objects.requireNonNull;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemReader;
import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.jpa.EntityKeys;
import io.nightshift.jobs.internal.jpa.EntityPages;
import io.nightshift.jobs.internal.jpa.ReadContexts;
import io.nightshift.spi.ItemOrigin;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManagerFactory;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads entities a page at a time, each page after the last key read. In job XML: {@code jpaReader}.
 *
 * <p>The key always ends with the entity's id, so it is unique, and a job that changes what the query selects on still
 * sees every entity. The entities belong to no transaction: a change to one is saved only if a writer gets it. Their
 * lazy associations can be read until their chunk commits. Not thread-safe: use one per step or partition.
 *
 * @param <T> the entities
 */
public final class JpaReader<T> implements ItemReader<T> {
    @Inject
    @BatchProperty
    @Nullable
    String type;

    @Inject
    @BatchProperty
    @Nullable
    String query;

    @Inject
    @BatchProperty(name = "native-query")
    @Nullable
    String nativeQuery;

    @Inject
    @BatchProperty
    @Nullable
    String key;

    @Inject
    @BatchProperty
    @Nullable
    String parameters;

    @Inject
    @BatchProperty(name = "page-size")
    String pageSize = "1000";

    private final QueryParameters values = new QueryParameters();
    private final Deque<Keyed<T>> page = new ArrayDeque<>();
    private @Nullable Class<?> entityClass;
    private @Nullable ReadContexts contexts;
    private @Nullable EntityPages pages;
    private List<Serializable> lastKey = List.of();
    private boolean more;

    private record Keyed<T>(T entity, List<Serializable> key) {}

    /** For job XML. */
    public JpaReader() {}

    /** Reads all entities of a class, unless a query says which. */
    public static <T> JpaReader<T> of(Class<T> entity) {
        var reader = new JpaReader<T>();
        reader.entityClass = entity;
        return reader;
    }

    /** JPQL that selects the entities, without ORDER BY: {@code select m from Member m where m.status = :status}. */
    public JpaReader<T> query(String jpql) {
        query = jpql;
        return this;
    }

    /** SQL that selects all of the entities' columns. They are read in the order of their id's column. */
    public JpaReader<T> nativeQuery(String sql, String idColumn) {
        nativeQuery = sql;
        key = idColumn;
        return this;
    }

    /** Attributes to order by before the id. They must not be null, and the job must not change them. */
    public JpaReader<T> key(String... attributes) {
        key = String.join(",", attributes);
        return this;
    }

    /** Binds a parameter. One that is not bound takes the job parameter of its name. */
    public JpaReader<T> parameter(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    /** Default 1000. */
    public JpaReader<T> pageSize(int entities) {
        pageSize = String.valueOf(entities);
        return this;
    }

    @Override
    public void open(ExecutionContext checkpoint) {
        StepServices step = StepServices.current();
        EntityManagerFactory factory = step.entityManager().getEntityManagerFactory();
        var entity = new EntityKeys(
                factory, entityClass != null ? entityClass : Settings.type("type", Settings.required("type", type)));
        pages = nativeQuery != null
                ? EntityPages.ofSql(entity, nativeQuery, key, values.resolve(step, parameters))
                : EntityPages.ofJpql(entity, query, Settings.list(key), values.resolve(step, parameters));
        lastKey = IntStream.range(0, (int) checkpoint.getLong("keys", 0))
                .mapToObj(i -> checkpoint.get("key" + i, Serializable.class).orElseThrow())
                .toList();
        more = !checkpoint.get("ended", Boolean.class).orElse(false);
        page.clear();
        contexts = new ReadContexts(step, factory, entity);
        pages.prove(contexts.next());
    }

    @Override
    public @Nullable T read() {
        if (page.isEmpty() && more) {
            fetch();
        }
        Keyed<T> next = page.poll();
        if (next == null) {
            return null;
        }
        lastKey = next.key();
        requireNonNull(contexts).handOut(next.entity());
        return next.entity();
    }

    @Override
    public ItemOrigin origin() {
        List<Serializable> at = lastKey;
        return () -> requireNonNull(pages).describe(at);
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        checkpoint.put("keys", lastKey.size());
        for (int i = 0; i < lastKey.size(); i++) {
            checkpoint.put("key" + i, lastKey.get(i));
        }
        checkpoint.put("ended", !more && page.isEmpty());
        requireNonNull(contexts).trim();
    }

    @Override
    public void close() {
        if (contexts != null) {
            contexts.close();
        }
    }

    @SuppressWarnings("unchecked") // The query's results are of the entity's class.
    private void fetch() {
        EntityPages source = requireNonNull(pages);
        int size = Settings.positive("page-size", pageSize);
        List<?> entities = source.page(requireNonNull(contexts).next(), lastKey, size);
        // A join may repeat an entity, and a provider may drop the repeats, so only an empty page is the end.
        more = !entities.isEmpty();
        for (Object entity : entities) {
            List<Serializable> keyValues = source.keyOf(entity);
            if (page.isEmpty() || !page.getLast().key().equals(keyValues)) {
                page.add(new Keyed<>((T) entity, keyValues));
            }
        }
    }
}
