package io.nightshift.verification.server.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;

/** Makes a domain that listens on loopback only, and neither clusters nor phones home. */
final class Payara {
    private static final Path JAR =
            Path.of("target/payara/payara-micro-7.2026.12.jar").toAbsolutePath();

    private Payara() {}

    static void configure(Map<String, String> databases) throws IOException, GeneralSecurityException {
        Path base = Files.createTempDirectory(JAR.getParent(), "base");
        String domain;
        try (FileSystem jar = FileSystems.newFileSystem(JAR)) {
            domain = Files.readString(jar.getPath("MICRO-INF/domain/domain.xml"));
        }
        for (Map.Entry<String, String> database : databases.entrySet()) {
            domain = Stage.replace(domain, "</resources>", """
                    <jdbc-resource pool-name="%1$s" jndi-name="jdbc/%1$s"/>
                    <jdbc-connection-pool name="%1$s" res-type="javax.sql.DataSource" non-transactional-connections="%3$s"
                        datasource-classname="org.postgresql.ds.PGSimpleDataSource">
                      <property name="url" value="%2$s"/>
                    </jdbc-connection-pool>
                    </resources>""".formatted(
                    database.getKey(), database.getValue(), database.getKey().equals(Stage.WITHOUT_JTA)));
            domain = Stage.replace(
                    domain, "</server>", "<resource-ref ref=\"jdbc/" + database.getKey() + "\"/></server>");
        }
        domain = Stage.replace(domain, ";AUTO_SERVER=TRUE", "");
        domain = Stage.replace(domain, "address=\"0.0.0.0\"", "address=\"127.0.0.1\"");
        domain = Stage.replace(domain, "<network-listener ", "<network-listener address=\"127.0.0.1\" ");
        domain = Stage.replace(domain, "port=\"8080\"", "port=\"" + System.getProperty("stage.http") + "\"");
        domain = Stage.replace(
                domain, "<phone-home-runtime-configuration>", "<phone-home-runtime-configuration enabled=\"false\">");
        domain = Stage.replace(
                domain,
                "<hazelcast-config-specific-configuration enabled=\"true\">",
                "<hazelcast-config-specific-configuration enabled=\"false\">");
        domain = Stage.replace(
                domain,
                "${com.sun.aas.instanceRoot}/config/keyfile",
                users(base).toString());
        Files.writeString(base.resolve("domain.xml"), domain);
        System.setProperty("stage.home", JAR.toString());
        System.setProperty("stage.base", base.toString());
        System.setProperty(
                "stage.driver", Stage.jarOf(org.postgresql.Driver.class).toString());
    }

    /** The file realm stores SHA-256, applied 100 times, of the password and a salt. */
    private static Path users(Path base) throws IOException, GeneralSecurityException {
        String salt = "saltsalt";
        byte[] digest = (Stage.PASSWORD + salt).getBytes(UTF_8);
        for (int round = 0; round < 100; round++) {
            digest = MessageDigest.getInstance("SHA-256").digest(digest);
        }
        String stored = Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(digest.length + salt.length())
                        .put(digest)
                        .put(salt.getBytes(UTF_8))
                        .array());
        return Files.write(
                base.resolve("keyfile"),
                Stage.USERS.entrySet().stream()
                        .map(user -> user.getKey() + ";{SSHA256}" + stored + ";" + user.getValue())
                        .toList());
    }
}
