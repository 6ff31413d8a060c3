package io.nightshift.verification.server.ledger;

import io.nightshift.item.ItemWriter;
import io.nightshift.parameter.JobParameters;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/**
 * Stores numbers in each of the ways that code in a server can, chosen by the parameter {@code by}. It throws after
 * storing the number {@code throw}, and gives the database the number {@code refuse} in a form that it refuses.
 */
@Named
@Dependent
public class EntryWriter implements ItemWriter<Long> {
    @Inject
    JobParameters parameters;

    @Inject
    DataSource injected;

    @Resource(lookup = "java:comp/env/jdbc/nightshift")
    DataSource resource;

    @PersistenceContext
    EntityManager entities;

    @Inject
    Desk desk;

    @Override
    public void write(List<? extends Long> numbers) throws SQLException {
        String run = parameters.getString("run");
        for (long number : numbers) {
            long n = is("refuse", number) ? -number : number;
            switch (parameters.getString("by")) {
                case "inject" -> insert(injected, run, n);
                case "resource" -> insert(resource, run, n);
                case "context" -> entities.persist(new Entry(run, n));
                case "ejb" -> desk.store(run, n);
                default -> throw new AssertionError();
            }
            if (is("throw", number)) {
                throw new IllegalStateException("Number " + number + " is bad");
            }
        }
    }

    private boolean is(String parameter, long number) {
        return parameters.has(parameter) && parameters.getLong(parameter) == number;
    }

    private static void insert(DataSource dataSource, String run, long n) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into entry (run, n) values (?, ?)")) {
            insert.setString(1, run);
            insert.setLong(2, n);
            insert.executeUpdate();
        }
    }
}
