package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.runtime.internal.Faults;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.spi.PersistenceProvider;
import jakarta.persistence.spi.PersistenceProviderResolverHolder;
import jakarta.persistence.spi.PersistenceUnitTransactionType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;

/** Builds persistence units with the server's provider, which ignores the properties of the other one. */
final class PersistenceUnits {
    private PersistenceUnits() {}

    static EntityManagerFactory repository(DataSource dataSource) {
        return build(
                "nightshift-repository",
                PersistenceUnitTransactionType.RESOURCE_LOCAL,
                dataSource,
                Repository.ENTITIES,
                Map.of("eclipselink.target-server", "None"));
    }

    /** For an application that declares no unit, as outside a server. */
    static EntityManagerFactory application(DataSource dataSource, List<Class<?>> entities) {
        try {
            return build(
                    "nightshift-application",
                    PersistenceUnitTransactionType.JTA,
                    dataSource,
                    entities,
                    Map.of(
                            "hibernate.jdbc.batch_size", "1000",
                            "hibernate.order_inserts", "true",
                            "hibernate.order_updates", "true",
                            "eclipselink.target-server", "Glassfish",
                            "eclipselink.jdbc.batch-writing", "JDBC",
                            "eclipselink.jdbc.batch-writing.size", "1000"));
        } catch (PersistenceException e) {
            throw new NightshiftException("The application's entities cannot be mapped: " + Faults.describe(e), e);
        }
    }

    private static EntityManagerFactory build(
            String name,
            PersistenceUnitTransactionType transactions,
            DataSource dataSource,
            List<Class<?>> entities,
            Map<String, String> particulars) {
        PersistenceProvider provider =
                PersistenceProviderResolverHolder.getPersistenceProviderResolver().getPersistenceProviders().stream()
                        .findFirst()
                        .orElseThrow(
                                () -> new NightshiftException(
                                        "The server offers the application no JPA provider. On WildFly, list the module org.hibernate under <dependencies> in WEB-INF/jboss-deployment-structure.xml."));
        var classes = new ArrayList<>(entities);
        if (provider.getClass().getName().startsWith("org.eclipse.persistence.")) {
            classes.add(InstantConverter.class);
        }
        var properties = new Properties();
        properties.putAll(particulars);
        properties.put("eclipselink.weaving", "false");
        properties.put("eclipselink.target-database", "PostgreSQL");
        return provider.createContainerEntityManagerFactory(
                new UnitInfo(name, transactions, dataSource, classes, properties), new HashMap<>());
    }
}
