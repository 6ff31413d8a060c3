package io.nightshift.verification.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.verification.packaging.osgi.client.Client;
import io.nightshift.verification.packaging.osgi.provider.Provider;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import org.apache.felix.framework.FrameworkFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleWiring;

/** The API's jar as a bundle in Apache Felix, which lets no bundle see this test's class path. */
class OsgiIT {
    private Desk desk;
    private Framework felix;
    private Bundle api;

    @BeforeEach
    void startFelixWithTheApi(@TempDir Path directory) throws Exception {
        desk = new Desk(directory, Jdk.THIS);
        felix = new FrameworkFactory()
                .newFramework(Map.of(
                        "org.osgi.framework.storage", desk.path("felix").toString(),
                        "felix.bootdelegation.implicit", "false",
                        "nightshift.db", desk.database(),
                        "members", desk.path("members.csv").toString()));
        felix.start();
        for (Class<?> type : List.of(
                jakarta.batch.api.Batchlet.class,
                jakarta.el.ELResolver.class,
                jakarta.enterprise.context.Dependent.class,
                jakarta.enterprise.lang.model.AnnotationInfo.class,
                jakarta.inject.Inject.class,
                jakarta.interceptor.Interceptor.class,
                jakarta.persistence.EntityManager.class)) {
            install(origin(type));
        }
        api = install(Build.THIS.jar("batch-api"));
    }

    @AfterEach
    void stopFelix() throws Exception {
        felix.stop();
        felix.waitForStop(120_000);
    }

    @Test
    void theApiExportsEachOfItsPackagesWithAVersion() throws Exception {
        api.start();

        Path sources = Build.THIS.root().resolve("batch-api/src/main/java");
        var exports = api.adapt(BundleWiring.class).getCapabilities("osgi.wiring.package");
        assertThat(exports)
                .map(export -> export.getAttributes().get("osgi.wiring.package"))
                .containsExactlyInAnyOrderElementsOf(Desk.find(sources, "package-info.java").stream()
                        .map(file ->
                                sources.relativize(file.getParent()).toString().replaceAll("\\W", "."))
                        .toList());
        assertThat(exports)
                .allMatch(export -> Build.VERSION.startsWith(
                        export.getAttributes().get("version").toString()));
    }

    @Test
    void aBundleLaunchesJobsThroughTheLauncherService() throws Exception {
        Bundle provider = bundle(
                Provider.class,
                Map.of(
                        "Bundle-ClassPath", ".,nightshift.jar",
                        "Import-Package", "org.osgi.framework",
                        "DynamicImport-Package", "javax.*,org.w3c.*,org.xml.*,org.ietf.*,sun.misc",
                        "Require-Bundle",
                                "io.nightshift.api,jakarta.batch-api,jakarta.el-api,jakarta.enterprise.cdi-api,"
                                        + "jakarta.enterprise.lang-model,jakarta.inject.jakarta.inject-api,"
                                        + "jakarta.interceptor-api,jakarta.persistence-api"),
                Build.THIS.launcherJar());
        Bundle client = bundle(
                Client.class,
                Map.of(
                        "Import-Package",
                        "org.osgi.framework,io.nightshift.explore,io.nightshift.job,io.nightshift.launch,io.nightshift.tasklet"));

        provider.start();
        client.start();

        BundleContext context = felix.getBundleContext();
        assertThat(context.getService(context.getServiceReference(String.class)))
                .isEqualTo("io.nightshift.api");
        provider.stop();
        assertThat(desk.sql("select count(*) from member")).isEqualTo(Desk.MEMBERS);
        assertThat(desk.sql(
                        "select group_concat(job_name || ' ' || status order by job_name) from batch_job_execution"))
                .isEqualTo("import-csv COMPLETED,own COMPLETED");
    }

    private Bundle bundle(Class<?> activator, Map<String, String> headers, Path... embedded)
            throws IOException, BundleException, URISyntaxException {
        var manifest = new Manifest();
        var attributes = manifest.getMainAttributes();
        attributes.putValue("Manifest-Version", "1.0");
        attributes.putValue("Bundle-ManifestVersion", "2");
        attributes.putValue("Bundle-SymbolicName", activator.getPackageName());
        attributes.putValue("Bundle-Activator", activator.getName());
        headers.forEach(attributes::putValue);
        Path file = desk.path(activator.getSimpleName() + ".jar");
        try (var jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            String name = activator.getName().replace('.', '/') + ".class";
            jar.putNextEntry(new JarEntry(name));
            Files.copy(origin(activator).resolve(name), jar);
            for (Path library : embedded) {
                jar.putNextEntry(new JarEntry(library.getFileName().toString()));
                Files.copy(library, jar);
            }
        }
        return install(file);
    }

    private Bundle install(Path jar) throws BundleException {
        return felix.getBundleContext().installBundle("reference:file:" + jar);
    }

    private static Path origin(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
