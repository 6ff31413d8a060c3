package io.nightshift.persistence.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.flywaydb.core.internal.resource.classpath.ClassPathResource;
import org.jspecify.annotations.Nullable;

/** The scripts, by name. Flyway's own search finds none where the jar is not a plain file, as in an OSGi bundle. */
final class Migrations implements ResourceProvider {
    private static final List<String> SCRIPTS = List.of("V1__repository.sql");
    private static final ClassLoader LOADER = Migrations.class.getClassLoader();

    private final String folder;

    private Migrations(Database database) {
        folder = "io/nightshift/persistence/migration/" + database.product() + "/";
    }

    static void run(DataSource dataSource, Database database) {
        var flyway = Flyway.configure(LOADER)
                .dataSource(dataSource)
                .resourceProvider(new Migrations(database))
                .javaMigrationClassProvider(List::of)
                .table(Schema.HISTORY)
                // The user's own tables may be there first.
                .baselineOnMigrate(true)
                .baselineVersion("0");
        String schema = database.schema();
        if (schema != null) {
            flyway.schemas(schema);
        }
        flyway.load().migrate();
    }

    @Override
    public @Nullable LoadableResource getResource(String name) {
        return SCRIPTS.contains(name) ? script(name) : null;
    }

    @Override
    public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
        return SCRIPTS.stream()
                .filter(name -> name.startsWith(prefix))
                .map(this::script)
                .toList();
    }

    private LoadableResource script(String name) {
        return new ClassPathResource(null, folder + name, LOADER, UTF_8);
    }
}
