package io.nightshift.jobs.jpa;

import static java.util.Objects.requireNonNull;

import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemWriter;
import io.nightshift.jobs.internal.jpa.EntityKeys;
import io.nightshift.jobs.internal.jpa.ReadContexts;
import io.nightshift.jobs.internal.sql.Dialect;
import io.nightshift.spi.StepServices;
import jakarta.persistence.EntityManager;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Saves new and changed entities in the chunk's transaction. In job XML: {@code jpaWriter}.
 *
 * <p>It does no SELECT per entity: it finds a chunk's stored entities with one query before it merges them, and needs
 * none for those without associations that come from the step's {@link JpaReader}. It flushes before it returns, so
 * that a broken constraint is traced to its item. An item does not get its generated id, and can be written again
 * after a rollback.
 *
 * @param <T> the entities
 */
public final class JpaWriter<T> implements ItemWriter<T> {
    private static final int IDS_PER_QUERY = 1000;

    private final Map<Class<?>, EntityKeys> types = new HashMap<>();

    /** Needs no settings, in job XML or in Java. */
    public JpaWriter() {}

    @Override
    public void write(List<? extends T> items) {
        StepServices step = StepServices.current();
        EntityManager manager = step.entityManager();
        try {
            manager.flush();
            if (ReadContexts.save(step, items)) {
                manager.clear();
                return;
            }
            for (int from = 0; from < items.size(); from += IDS_PER_QUERY) {
                save(step, manager, items.subList(from, Math.min(items.size(), from + IDS_PER_QUERY)));
            }
            manager.flush();
            manager.clear();
        } catch (OptimisticLockException e) {
            throw new OptimisticLockException(
                    "An entity was changed or deleted by someone else after the job had read it. Run the job again to read it anew. "
                            + e.getMessage(),
                    e,
                    e.getEntity());
        } catch (PersistenceException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                Optional<String> reason =
                        cause instanceof SQLException failure ? Dialect.reason(failure) : Optional.empty();
                if (reason.isPresent()) {
                    throw new BadItemException(reason.get(), e);
                }
            }
            throw e;
        }
    }

    private void save(StepServices step, EntityManager manager, List<? extends T> items) {
        var stored = new HashMap<EntityKeys, Set<List<Object>>>();
        items.stream()
                .collect(Collectors.groupingBy(item -> keys(manager, item)))
                .forEach((keys, entities) -> stored.put(keys, keys.load(manager, entities)));
        for (T item : items) {
            EntityKeys keys = keys(manager, item);
            Optional<List<Object>> id = keys.id(item);
            // Merging an entity with an id of its own that is not stored would look for it once more.
            if (id.isPresent()
                    && keys.isNew(item)
                    && requireNonNull(stored.get(keys)).add(id.get())) {
                step.onUndo(keys.versionRestorer(item)::run);
                manager.persist(item);
            } else {
                manager.merge(item);
            }
        }
    }

    private EntityKeys keys(EntityManager manager, Object item) {
        return types.computeIfAbsent(item.getClass(), type -> new EntityKeys(manager.getEntityManagerFactory(), type));
    }
}
