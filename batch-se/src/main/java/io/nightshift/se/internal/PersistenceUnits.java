package io.nightshift.se.internal;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Database;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.se.internal.updates.JoinedUpdates;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.PersistenceUnitTransactionType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.boot.MetadataSources;
import org.hibernate.boot.registry.BootstrapServiceRegistryBuilder;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.bytecode.internal.none.BytecodeProviderImpl;
import org.hibernate.bytecode.spi.BytecodeProvider;
import org.hibernate.cfg.Environment;
import org.hibernate.engine.transaction.jta.platform.internal.NarayanaJtaPlatform;
import org.hibernate.jpa.HibernatePersistenceConfiguration;
import org.hibernate.jpa.boot.spi.Bootstrap;
import org.hibernate.jpa.boot.spi.PersistenceUnitDescriptor;
import org.hibernate.jpa.boot.spi.PersistenceXmlParser;

/** Builds Hibernate's two units without touching the database, so that they can boot while it is being opened. */
final class PersistenceUnits {
    private static final int OLDEST_POSTGRES = 14;

    private PersistenceUnits() {}

    static EntityManagerFactory repository(DataSource dataSource, boolean sqlite) {
        var bootstrap = new BootstrapServiceRegistryBuilder()
                .applyClassLoader(Repository.class.getClassLoader())
                .build();
        var registry = new StandardServiceRegistryBuilder(bootstrap)
                .clearSettings()
                .applySettings(common(sqlite))
                .applySetting("jakarta.persistence.nonJtaDataSource", dataSource)
                .applySetting("hibernate.xml_mapping_enabled", false)
                .applySetting("jakarta.persistence.validation.mode", "none")
                .applySetting("hibernate.query.startup_check", false)
                .applySetting("hibernate.type.json_format_mapper", new NoJsonColumns())
                // The repository has no lazy associations, and generating proxies is a third of Hibernate's start.
                .addService(BytecodeProvider.class, new BytecodeProviderImpl());
        if (!sqlite) {
            registry.applySetting(
                    "hibernate.default_schema",
                    requireNonNull(Database.postgres().schema()));
        }
        var sources = new MetadataSources(registry.build());
        Repository.ENTITIES.forEach(sources::addAnnotatedClass);
        return sources.buildMetadata().buildSessionFactory();
    }

    /** The entities found in the application, or its persistence unit if it declares one, on the job's database. */
    static EntityManagerFactory application(DataSource dataSource, boolean sqlite, Application application) {
        Map<String, Object> settings = common(sqlite);
        settings.put("jakarta.persistence.jtaDataSource", sqlite ? dataSource : JoinedUpdates.over(dataSource));
        settings.put("jakarta.persistence.transactionType", "JTA");
        settings.put("hibernate.transaction.jta.platform", new NarayanaJtaPlatform());
        settings.put("hibernate.order_inserts", true);
        settings.put("hibernate.order_updates", true);
        try {
            Collection<PersistenceUnitDescriptor> declared = declaredUnits(application.classLoader());
            if (declared.size() > 1) {
                throw new NightshiftException("The application declares " + declared.size()
                        + " persistence units, and a job has one EntityManager. Keep one.");
            }
            if (declared.isEmpty()) {
                var unit = new HibernatePersistenceConfiguration("application")
                        .transactionType(PersistenceUnitTransactionType.JTA)
                        .properties(settings);
                application.entities().forEach(unit::managedClass);
                return unit.createEntityManagerFactory();
            }
            PersistenceUnitDescriptor unit = declared.iterator().next();
            if (Stream.of("jakarta.persistence.jdbc.url", "hibernate.connection.url")
                    .anyMatch(unit.getProperties()::containsKey)) {
                throw new NightshiftException(
                        "META-INF/persistence.xml has a JDBC URL, but entities are stored in the job's database, with its checkpoints. Remove the URL there, and give it as the setting db.");
            }
            settings.keySet()
                    .removeIf(key -> key.startsWith("hibernate.")
                            && !key.contains("jta")
                            && unit.getProperties().containsKey(key));
            if (!unit.isExcludeUnlistedClasses()) {
                settings.put("hibernate.loaded_classes", application.entities());
            }
            return Bootstrap.getEntityManagerFactoryBuilder(unit, settings, application.classLoader())
                    .build();
        } catch (IOException | PersistenceException e) {
            throw new NightshiftException("The application's entities cannot be mapped: " + Faults.describe(e), e);
        }
    }

    /** False if starting the application's unit would change tables, which only a job that uses it may bring about. */
    static boolean mayStartUnasked(Application application) {
        try {
            return Stream.concat(
                            Stream.of(Environment.getProperties()),
                            declaredUnits(application.classLoader()).stream()
                                    .map(PersistenceUnitDescriptor::getProperties))
                    .flatMap(settings -> settings.stringPropertyNames().stream())
                    .noneMatch(key -> key.contains("hbm2ddl") || key.contains("schema-generation"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Collection<PersistenceUnitDescriptor> declaredUnits(ClassLoader loader) throws IOException {
        List<URL> files = Collections.list(loader.getResources("META-INF/persistence.xml"));
        return files.isEmpty()
                ? List.of()
                : PersistenceXmlParser.create(Map.of(), loader, null)
                        .parse(files, PersistenceUnitTransactionType.JTA)
                        .values();
    }

    private static Map<String, Object> common(boolean sqlite) {
        var settings = new HashMap<String, Object>();
        if (sqlite) {
            settings.put("hibernate.dialect", new IsoSqliteDialect());
        } else {
            settings.put("jakarta.persistence.database-product-name", "PostgreSQL");
            settings.put("jakarta.persistence.database-major-version", OLDEST_POSTGRES);
        }
        settings.put("hibernate.boot.allow_jdbc_metadata_access", false);
        settings.put("hibernate.jdbc.batch_size", 1000);
        return settings;
    }
}
