package io.nightshift.se.internal;

import static java.util.Objects.requireNonNullElse;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.AgroalDataSourceListener;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration;
import io.agroal.api.configuration.supplier.AgroalConnectionFactoryConfigurationSupplier;
import io.agroal.api.configuration.supplier.AgroalConnectionPoolConfigurationSupplier;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import io.agroal.narayana.NarayanaTransactionIntegration;
import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Owner;
import io.nightshift.persistence.internal.sqlite.SqliteUrls;
import io.nightshift.persistence.internal.sqlite.TurnTakingDriver;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Lazy;
import io.nightshift.runtime.internal.Settings;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The connection pools. Each opens connections only as they are needed. */
final class Pools implements AutoCloseable {
    private static final int REPOSITORY_CONNECTIONS = 8;
    private static final String JOB_DATABASE = "";

    private final Settings settings;
    private final Owner owner;
    private final Lazy<AgroalDataSource> repository;
    private final Lazy<AgroalDataSource> enlisted;
    private final Map<String, AgroalDataSource> plain = new ConcurrentHashMap<>();

    Pools(Settings settings, Owner owner) {
        this.settings = settings;
        this.owner = owner;
        // A process that freezes while it launches has no lease yet, and must not hold the job's lock for ever.
        String idleLimit = isSqlite(settings.database()) ? "" : "set idle_in_transaction_session_timeout = '30s'";
        this.repository = new Lazy<>(() -> pool(
                settings.database(),
                pool -> pool.maxSize(REPOSITORY_CONNECTIONS)
                        .connectionFactoryConfiguration(factory -> factory.initialSql(idleLimit))));
        this.enlisted = new Lazy<>(() -> pool(
                settings.database(),
                pool -> pool.transactionIntegration(
                        new NarayanaTransactionIntegration(Narayana.MANAGER, Narayana.REGISTRY))));
    }

    static boolean isSqlite(Settings.Connect connect) {
        return connect.url().startsWith(SqliteUrls.PREFIX);
    }

    /** A driver's message may quote the URL, with the password in it. */
    static String withoutUrls(String message) {
        return message.replaceAll("jdbc:\\S+", "the URL");
    }

    DataSource repository() {
        return repository.get();
    }

    DataSource enlisted() {
        return enlisted.get();
    }

    DataSource plain(@Nullable String name) {
        return plain.computeIfAbsent(
                requireNonNullElse(name, JOB_DATABASE),
                key -> pool(name == null ? settings.database() : settings.extraDataSource(name), pool -> pool));
    }

    /** Opens the first connection, without creating a SQLite file. */
    void warmUp() {
        if (!isSqlite(settings.database())
                || SqliteUrls.file(settings.database().url())
                        .filter(Files::exists)
                        .isPresent()) {
            try {
                repository().getConnection().close();
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private AgroalDataSource pool(
            Settings.Connect connect, UnaryOperator<AgroalConnectionPoolConfigurationSupplier> particulars) {
        var configuration = new AgroalDataSourceConfigurationSupplier()
                .connectionPoolConfiguration(pool -> particulars.apply(pool.maxSize(settings.poolSize())
                        .connectionValidator(AgroalConnectionPoolConfiguration.ConnectionValidator.defaultValidator())
                        .idleValidationTimeout(Duration.ofSeconds(1))
                        .reapTimeout(Duration.ofMinutes(5))
                        .establishmentRetryAttempts(0)
                        .exceptionSorter(Faults::isConnectionLoss)
                        .connectionFactoryConfiguration(factory -> driver(factory, connect))));
        try {
            return AgroalDataSource.from(configuration, new TimedOutConnections());
        } catch (SQLException | RuntimeException e) {
            throw new NightshiftException(
                    "Cannot use the database " + connect.shown() + ": " + withoutUrls(Faults.describe(e))
                            + ". Check the URL, and that its driver is on the class path.",
                    e);
        }
    }

    private AgroalConnectionFactoryConfigurationSupplier driver(
            AgroalConnectionFactoryConfigurationSupplier factory, Settings.Connect connect) {
        factory.jdbcUrl(connect.url());
        if (isSqlite(connect)) {
            return factory.connectionProviderClass(TurnTakingDriver.class);
        }
        if (!connect.user().isEmpty()) {
            factory.principal(new NamePrincipal(connect.user()));
        }
        if (!connect.password().isEmpty()) {
            factory.credential(new SimplePassword(connect.password()));
        }
        if (connect.url().startsWith("jdbc:postgresql:")) {
            // A takeover finds the stale owner's connections by this name, so the URL may not set another.
            factory.jdbcUrl(connect.url() + (connect.url().contains("?") ? "&" : "?") + "ApplicationName="
                            + owner.token())
                    .connectionProviderClassName("org.postgresql.Driver")
                    .jdbcProperty("assumeMinServerVersion", "12")
                    .jdbcProperty("tcpKeepAlive", "true");
        }
        return factory;
    }

    @Override
    public void close() {
        plain.values().forEach(AgroalDataSource::close);
        enlisted.ifMade().ifPresent(AgroalDataSource::close);
        repository.ifMade().ifPresent(AgroalDataSource::close);
    }

    /**
     * Closes the connection of a transaction that timed out. Its thread may still hold the driver's own connection, for
     * COPY, and would otherwise write in autocommit or in the next borrower's transaction.
     */
    private static final class TimedOutConnections implements AgroalDataSourceListener {
        @Override
        public void beforeConnectionReturn(Connection connection) {
            if (Thread.currentThread().getName().startsWith("Transaction Reaper")) {
                try {
                    connection.close();
                } catch (SQLException e) {
                    System.getLogger(Pools.class.getName())
                            .log(System.Logger.Level.DEBUG, "The connection was already lost", e);
                }
            }
        }
    }
}
