package io.nightshift.persistence.internal;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityTransaction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs work in the repository's own transactions. */
record Sessions(EntityManagerFactory unit, Database database, StorableText text) {
    /** Runs work that changes rows, with the locks that reading them first needs. */
    <T> T write(Function<Session, T> work) {
        return transaction(session -> {
            database.beginWriting(session.entities());
            return work.apply(session);
        });
    }

    void update(Consumer<Session> work) {
        write(session -> {
            work.accept(session);
            return true;
        });
    }

    <T> T read(Function<Session, T> work) {
        try (EntityManager entities = unit.createEntityManager()) {
            return work.apply(new Session(entities, database, text));
        }
    }

    <T> T transaction(Function<Session, T> work) {
        return read(session -> {
            EntityTransaction transaction = session.entities().getTransaction();
            transaction.begin();
            try {
                T result = work.apply(session);
                transaction.commit();
                return result;
            } catch (RuntimeException | Error e) {
                try {
                    if (transaction.isActive()) {
                        transaction.rollback();
                    }
                } catch (RuntimeException secondary) {
                    e.addSuppressed(secondary);
                }
                throw e;
            }
        });
    }
}
