package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.Faults;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The server's pools that the WAR has named by resource references. A reference, unlike a setting, makes the server
 * start a pool before the application and stop it afterwards, when the jobs' ends have been recorded.
 *
 * @param extra by the names that jobs use
 */
record NamedPools(DataSource main, Map<String, DataSource> extra) {
    private static final String CONTEXT = "java:comp/env/jdbc";
    private static final String MAIN = "nightshift";
    private static final String EXTRA_PREFIX = MAIN + "-";
    static final String DRIVER_TYPE = "org.postgresql.PGConnection";

    static NamedPools lookUp() {
        return new NamedPools(
                pool(MAIN),
                Jndi.namesIn(CONTEXT).stream()
                        .filter(name -> name.startsWith(EXTRA_PREFIX))
                        .collect(Collectors.toMap(name -> name.substring(EXTRA_PREFIX.length()), NamedPools::pool)));
    }

    private static DataSource pool(String name) {
        return Jndi.find(DataSource.class, CONTEXT + "/" + name)
                .orElseThrow(
                        () -> new NightshiftException(
                                "There is no data source for jdbc/" + name
                                        + ". In WEB-INF/web.xml, add a <resource-ref> of that name whose <lookup-name> is one of the server's data sources."));
    }

    /** Checks the main pool, and gives the settings that stand for all of them. */
    Map<String, String> settings() {
        var settings = new HashMap<String, String>();
        extra.keySet().forEach(name -> settings.put("datasource." + name, "jdbc:reference:" + EXTRA_PREFIX + name));
        try (Connection connection = main.getConnection()) {
            DatabaseMetaData database = connection.getMetaData();
            if (!database.getURL().startsWith("jdbc:postgresql:")) {
                throw new NightshiftException(
                        "jdbc/nightshift leads to " + database.getDatabaseProductName()
                                + ", but in a server the repository needs PostgreSQL. Correct the <lookup-name> in WEB-INF/web.xml.");
            }
            requireSharedDriver(connection);
            settings.put("db", database.getURL());
        } catch (SQLException e) {
            throw new NightshiftException(
                    "Cannot use the data source jdbc/nightshift: " + Faults.sentence(Faults.describe(e))
                            + " Check its settings in the server, and that the database is up.",
                    e);
        }
        return settings;
    }

    /** With a driver of its own, the WAR would lose COPY and the causes of refused rows without a word. */
    private static void requireSharedDriver(Connection connection) throws SQLException {
        try {
            if (connection.isWrapperFor(Class.forName(DRIVER_TYPE))) {
                return;
            }
        } catch (ClassNotFoundException e) {
            // The remedy is the same.
        }
        throw new NightshiftException(
                "The application does not share the PostgreSQL driver of jdbc/nightshift. Leave the driver out of WEB-INF/lib, and on WildFly list its module under <dependencies> in WEB-INF/jboss-deployment-structure.xml.");
    }

    DataSource named(@Nullable String name) {
        DataSource pool = name == null ? main : extra.get(name);
        if (pool == null) {
            throw new NightshiftException("In a server the data source '" + name
                    + "' is not a URL. In WEB-INF/web.xml, add the <resource-ref> jdbc/" + EXTRA_PREFIX + name + ".");
        }
        return pool;
    }
}
