package io.nightshift.verification.server.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;

/** Makes a new base folder from the distribution's default configuration, which binds to loopback. */
final class WildFly {
    private static final Path HOME =
            Path.of("target/wildfly/wildfly-39.0.1.Final").toAbsolutePath();

    private WildFly() {}

    static void configure(Map<String, String> databases) throws IOException, GeneralSecurityException {
        Path base = Files.createTempDirectory(HOME.getParent(), "base");
        Path configuration = Files.createDirectory(base.resolve("configuration"));
        Files.createDirectory(base.resolve("deployments"));
        try (Stream<Path> files = Files.list(HOME.resolve("standalone/configuration"))) {
            for (Path file : files.toList()) {
                Files.copy(file, configuration.resolve(file.getFileName()));
            }
        }
        var sources = new StringBuilder();
        databases.forEach(
                (name, url) -> sources.append("""
                <datasource jndi-name="java:/jdbc/%s" pool-name="%s" jta="%s">
                  <connection-url>%s</connection-url>
                  <driver>postgresql</driver>
                </datasource>
                """.formatted(name, name, !name.equals(Stage.WITHOUT_JTA), url)));
        Path xml = configuration.resolve("standalone.xml");
        Files.writeString(
                xml,
                Stage.replace(
                        Files.readString(xml),
                        "<drivers>",
                        sources + "<drivers><driver name=\"postgresql\" module=\"org.postgresql\"/>"));
        addDriver();
        addUsers(configuration);
        System.setProperty("stage.home", HOME.toString());
        System.setProperty("stage.base", base.toString());
    }

    private static void addDriver() throws IOException {
        Path module = Files.createDirectories(HOME.resolve("modules/org/postgresql/main"));
        Files.copy(
                Stage.jarOf(org.postgresql.Driver.class),
                module.resolve("driver.jar"),
                StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(module.resolve("module.xml"), """
                <module xmlns="urn:jboss:module:1.9" name="org.postgresql">
                  <resources><resource-root path="driver.jar"/></resources>
                  <dependencies><module name="java.se"/></dependencies>
                </module>
                """);
    }

    private static void addUsers(Path configuration) throws IOException, GeneralSecurityException {
        var users = new StringBuilder("#$REALM_NAME=ApplicationRealm$\n");
        var roles = new StringBuilder();
        for (Map.Entry<String, String> user : Stage.USERS.entrySet()) {
            byte[] digest = MessageDigest.getInstance("MD5")
                    .digest((user.getKey() + ":ApplicationRealm:" + Stage.PASSWORD).getBytes(UTF_8));
            users.append(user.getKey() + "=" + HexFormat.of().formatHex(digest) + "\n");
            roles.append(user.getKey() + "=" + user.getValue() + "\n");
        }
        Files.writeString(configuration.resolve("application-users.properties"), users);
        Files.writeString(configuration.resolve("application-roles.properties"), roles);
    }
}
