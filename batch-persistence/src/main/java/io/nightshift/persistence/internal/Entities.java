package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import jakarta.persistence.Table;
import java.util.List;
import java.util.Optional;

/**
 * Reads the repository's entities. Queries are SQL that maps to entities, because the first JPQL query costs a process
 * a quarter of a second.
 */
record Entities(EntityManager manager, Database database) {
    <T> Optional<T> find(Class<T> type, long id) {
        return where(type, "id = ?1", id).stream().findFirst();
    }

    /** The entities whose rows meet a condition, which may go on with an order and a limit. */
    <T> List<T> where(Class<T> type, String condition, Object... arguments) {
        String table =
                database.table(requireNonNull(type.getAnnotation(Table.class)).name());
        Query query = manager.createNativeQuery("select * from " + table + " where " + condition, type);
        for (int i = 0; i < arguments.length; i++) {
            query.setParameter(i + 1, arguments[i]);
        }
        List<?> rows = query.getResultList();
        return rows.stream().map(type::cast).toList();
    }
}
