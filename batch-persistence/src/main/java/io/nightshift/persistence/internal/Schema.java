package io.nightshift.persistence.internal;

import io.nightshift.NightshiftException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Creates or upgrades the repository's tables, and refuses tables that are newer than this program. */
public final class Schema {
    /** The newest migration. */
    static final int VERSION = 1;

    private static final String HISTORY = "batch_schema_history";

    private Schema() {}

    /** Costs two small queries when the schema is current; Flyway is loaded only when it is not. */
    public static void ensureCurrent(DataSource dataSource, Database database) throws SQLException {
        if (isBehind(dataSource, database)) {
            database.migrateAlone(dataSource, () -> Migrations.run(dataSource, database));
            isBehind(dataSource, database);
        }
    }

    private static boolean isBehind(DataSource dataSource, Database database) throws SQLException {
        int stored = storedVersion(dataSource, database);
        if (stored > VERSION) {
            throw new NightshiftException(
                    "The repository has schema version " + stored + ", but this Nightshift knows only versions up to "
                            + VERSION + ". Nothing was changed. Use the newer Nightshift that upgraded it.");
        }
        return stored < VERSION;
    }

    private static int storedVersion(DataSource dataSource, Database database) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement exists = connection.prepareStatement(database.tableExistsQuery())) {
            exists.setString(1, HISTORY);
            try (ResultSet found = exists.executeQuery()) {
                if (!found.next()) {
                    return 0;
                }
            }
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery("select max(cast(version as integer)) from "
                            + database.table(HISTORY) + " where success")) {
                return row.next() ? row.getInt(1) : 0;
            }
        }
    }

    private static final class Migrations {
        static void run(DataSource dataSource, Database database) {
            var flyway = Flyway.configure(Schema.class.getClassLoader())
                    .dataSource(dataSource)
                    .locations("classpath:io/nightshift/persistence/migration/" + database.product())
                    .failOnMissingLocations(true)
                    .table(HISTORY)
                    // The user's own tables may be there first.
                    .baselineOnMigrate(true)
                    .baselineVersion("0");
            String schema = database.schema();
            if (schema != null) {
                flyway.schemas(schema);
            }
            flyway.load().migrate();
        }
    }
}
