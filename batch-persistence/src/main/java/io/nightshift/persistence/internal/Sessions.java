package io.nightshift.persistence.internal;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Runs work on the repository's own connections. Only {@link #entities} needs the JPA provider to have started. */
record Sessions(DataSource dataSource, Supplier<EntityManagerFactory> unit, Database database, StorableText text) {
    /** Runs work that changes rows, with the locks that reading them first needs. */
    <T> T write(Function<Session, T> work) {
        return transaction(session -> {
            database.beginWriting(session);
            return work.apply(session);
        });
    }

    void update(Consumer<Session> work) {
        write(session -> {
            work.accept(session);
            return true;
        });
    }

    /** Runs a change that is one statement, in one round trip. */
    <T> T statement(Function<Session, T> work) {
        return database.commitsBeforeItAnswers() ? read(work) : transaction(work);
    }

    <T> T read(Function<Session, T> work) {
        try (Connection connection = dataSource.getConnection()) {
            return work.apply(new Session(connection, database, text));
        } catch (SQLException e) {
            throw Session.failed(e);
        }
    }

    <T> T entities(Function<Entities, T> work) {
        try (EntityManager manager = unit.get().createEntityManager()) {
            return work.apply(new Entities(manager, database));
        }
    }

    private <T> T transaction(Function<Session, T> work) {
        try (Connection connection = dataSource.getConnection()) {
            connection.setAutoCommit(false);
            try {
                var session = new Session(connection, database, text);
                T result = work.apply(session);
                session.commit();
                return result;
            } catch (SQLException | RuntimeException | Error e) {
                try {
                    connection.rollback();
                } catch (SQLException | RuntimeException secondary) {
                    e.addSuppressed(secondary);
                }
                throw e;
            }
        } catch (SQLException e) {
            throw Session.failed(e);
        }
    }
}
