package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.InvalidRequestException;
import io.nightshift.runtime.internal.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @TempDir
    Path directory;

    private Settings load(String file, Map<String, String> environment, Map<String, String> options)
            throws IOException {
        var all = new HashMap<>(options);
        all.put(
                "config",
                Files.writeString(directory.resolve("settings.properties"), file)
                        .toString());
        return Settings.load(all, environment, getClass().getClassLoader());
    }

    @Test
    void aProfileOverridesTheFileTheEnvironmentThatAndOptionsAll() throws IOException {
        Settings settings = load(
                "lease=2s\nreconnect=2s\nmax-jobs=2\ndb.pool-size=2\n%night.reconnect=3s\n%night.max-jobs=3\n%day.lease=9s",
                Map.of(
                        "NIGHTSHIFT_PROFILE",
                        "night",
                        "NIGHTSHIFT_MAX_JOBS",
                        "4",
                        "NIGHTSHIFT_DB_POOL_SIZE",
                        "4",
                        "NIGHTSHIFT_JAVA_OPTS",
                        "-Xmx1g"),
                Map.of("db.pool-size", "5"));

        assertThat(List.of(
                        (int) settings.lease().toSeconds(),
                        (int) settings.reconnect().toSeconds(),
                        settings.maxJobs(),
                        settings.poolSize()))
                .containsExactly(2, 3, 4, 5);
    }

    @Test
    void aSecretMayBeAReferenceAndIsNeverShown() throws IOException {
        Path password = Files.writeString(directory.resolve("password"), "dummy value\n");

        Settings.Connect archive = load(
                        "",
                        Map.of(
                                "NIGHTSHIFT_DATASOURCE_OLD_ARCHIVE",
                                "jdbc:postgresql://localhost/a?password=dummy",
                                "NIGHTSHIFT_DATASOURCE_OLD_ARCHIVE_PASSWORD",
                                "file:" + password),
                        Map.of())
                .extraDataSource("old-archive");

        assertThat(archive.password()).isEqualTo("dummy value");
        assertThat(archive).hasToString("jdbc:postgresql://localhost/a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "leese=1s|Did you mean 'lease'?",
                "lease=soon|expected a duration",
                "db=jdbc:h2:mem:x|expected a JDBC URL such as",
                "db=jdbc:sqlite::memory:|in memory would forget",
                "db.password=env:NIGHTSHIFT_NOT_SET|is not set"
            })
    void aMistakeIsNamed(String file, String expected) {
        assertThatThrownBy(() -> load(file, Map.of(), Map.of()))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining(expected);
    }
}
