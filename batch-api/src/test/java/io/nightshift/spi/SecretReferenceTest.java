package io.nightshift.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretReferenceTest {
    @Test
    void aReferenceIsFollowedAndOnlyTheLastLineEndIsDropped(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("secret"), " dummy \r\n");

        assertThat(Secrets.follow("It", "file:" + file)).isEqualTo(" dummy ");
        assertThat(Secrets.follow("It", "env:PATH")).isEqualTo(System.getenv("PATH"));
        assertThat(Secrets.follow("It", "dummy")).isEqualTo("dummy");
    }

    @Test
    void whatIsMissingIsNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> Secrets.follow("It", "env:NO_SUCH_VARIABLE"))
                .hasMessage("It refers to the variable NO_SUCH_VARIABLE, which is not set.");
        assertThatThrownBy(() -> Secrets.follow("It", "file:" + folder.resolve("gone")))
                .hasMessageContainingAll("It refers to a file", "NoSuchFile", "gone");
    }
}
