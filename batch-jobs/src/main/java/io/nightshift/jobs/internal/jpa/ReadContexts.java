package io.nightshift.jobs.internal.jpa;

import io.nightshift.spi.StepServices;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.SynchronizationType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The persistence contexts in which a step's reader holds its pages. They stay outside the transaction, so nothing in
 * them is flushed unasked.
 *
 * <p>For entities without associations, the step's writer can have such a context flush exactly its items. That spares
 * loading and merging them a second time.
 */
public final class ReadContexts implements AutoCloseable {
    private static final Map<StepServices, ReadContexts> BY_STEP = Collections.synchronizedMap(new WeakHashMap<>());

    /** A context, and those of its entities that the step has seen and so may have changed. */
    private record Page(EntityManager manager, List<Object> handedOut) {}

    private final StepServices step;
    private final EntityManagerFactory factory;
    private final EntityKeys entity;
    private final Deque<Page> pages = new ArrayDeque<>();

    public ReadContexts(StepServices step, EntityManagerFactory factory, EntityKeys entity) {
        this.step = step;
        this.factory = factory;
        this.entity = entity;
        if (entity.isFlat()) {
            BY_STEP.put(step, this);
        }
    }

    /** Saves the items if the step's reader holds them all, and returns whether it did. */
    public static boolean save(StepServices step, List<?> items) {
        ReadContexts contexts = BY_STEP.get(step);
        return contexts != null && contexts.flush(items);
    }

    /** A context for the next page. */
    public EntityManager next() {
        pages.add(new Page(factory.createEntityManager(SynchronizationType.UNSYNCHRONIZED), new ArrayList<>()));
        return pages.getLast().manager();
    }

    /** Says that the step gets an entity of the last page. */
    public void handOut(Object item) {
        pages.getLast().handedOut().add(item);
    }

    /** Closes all but the last page, once their items are done. */
    public void trim() {
        while (pages.size() > 1) {
            pages.removeFirst().manager().close();
        }
    }

    @Override
    public void close() {
        BY_STEP.remove(step, this);
        while (!pages.isEmpty()) {
            pages.removeFirst().manager().close();
        }
    }

    private boolean flush(List<?> items) {
        Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>(items.size()));
        written.addAll(items);
        long held = pages.stream()
                .mapToLong(page -> page.handedOut().stream()
                        .filter(item -> written.contains(item) && page.manager().contains(item))
                        .count())
                .sum();
        if (held < written.size()) {
            return false;
        }
        List<Runnable> versions = items.stream().map(entity::versionRestorer).toList();
        step.onUndo(() -> {
            versions.forEach(Runnable::run);
            // What is still held goes through a merge from now on.
            pages.forEach(page -> page.manager().clear());
        });
        for (Page page : pages) {
            if (!page.handedOut().isEmpty()) {
                flush(page, written);
            }
        }
        return true;
    }

    private static void flush(Page page, Set<Object> written) {
        EntityManager manager = page.manager();
        // Filtered and skipped items must not be saved, and written ones not again after a later change.
        page.handedOut().stream().filter(item -> !written.contains(item)).forEach(manager::detach);
        manager.joinTransaction();
        manager.flush();
        page.handedOut().forEach(manager::detach);
        page.handedOut().clear();
    }
}
