package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNull;

import io.nightshift.explore.Failure;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import jakarta.persistence.Table;
import java.util.List;
import java.util.Optional;

/**
 * An entity manager with the queries that several stores share.
 *
 * <p>Queries are SQL that maps to entities, because the first JPQL query costs a process a quarter of a second.
 */
record Session(EntityManager entities, Database database, StorableText text) {
    /** The entities whose rows meet a condition, which may go on with an order, a limit and a lock. */
    <T> List<T> where(Class<T> type, String condition, Object... arguments) {
        String table =
                database.table(requireNonNull(type.getAnnotation(Table.class)).name());
        List<?> rows = bind(
                        entities.createNativeQuery("select * from " + table + " where " + condition, type), arguments)
                .getResultList();
        return rows.stream().map(type::cast).toList();
    }

    <T> Optional<T> first(Class<T> type, String condition, Object... arguments) {
        return where(type, condition + " limit 1", arguments).stream().findFirst();
    }

    /** Rows of two or more columns. */
    List<Object[]> rows(String sql, Object... arguments) {
        List<?> rows = bind(entities.createNativeQuery(sql), arguments).getResultList();
        return rows.stream().map(Object[].class::cast).toList();
    }

    int execute(String sql, Object... arguments) {
        return bind(entities.createNativeQuery(sql), arguments).executeUpdate();
    }

    String table(String name) {
        return database.table(name);
    }

    Optional<JobExecutionEntity> lockExecution(long id, boolean exclusive) {
        return where(JobExecutionEntity.class, "id = ?1" + database.locking(exclusive), id).stream()
                .findFirst();
    }

    /** The fence: the execution's row, which no takeover can change until the transaction ends. */
    JobExecutionEntity ownExecution(long id) {
        return lockExecution(id, false).filter(JobExecutionEntity::isLive).orElseThrow(OwnershipLostException::new);
    }

    void addFailure(long executionId, Failure failure) {
        entities.persist(FailureEntity.of(executionId, failure, text));
    }

    private static Query bind(Query query, Object... arguments) {
        for (int i = 0; i < arguments.length; i++) {
            query.setParameter(i + 1, arguments[i]);
        }
        return query;
    }
}
