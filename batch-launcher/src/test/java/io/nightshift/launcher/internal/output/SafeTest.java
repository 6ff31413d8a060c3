package io.nightshift.launcher.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.spi.Passwords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafeTest {
    @Test
    void controlCodesBecomeVisible() {
        String reversal = Character.toString(0x202e);

        assertThat(Safe.line("a\033[2J\rb\n" + (char) 0x9b + reversal + "회원"))
                .isEqualTo("a\\u001b[2J\\u000db\\n\\u009b\\u202e회원");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "jdbc:postgresql://db/x?user=u&password=a b&ssl=true|jdbc:postgresql://db/x?user=u&password=***&ssl=true",
                "--db=jdbc:postgresql://db/x?sslPassword=a|--db=jdbc:postgresql://db/x?sslPassword=***",
                "postgresql://u:p@ss@db:5432/x|postgresql://u:***@db:5432/x",
                "ftp.password=a b&c|ftp.password=***",
                "jdbc:postgresql://db:5432/x?user=a@b|jdbc:postgresql://db:5432/x?user=a@b"
            })
    void passwordsInArgumentsAreHidden(String argument, String shown) {
        assertThat(Passwords.maskArgument(argument)).isEqualTo(shown);
    }

    @Test
    void aSuggestedCommandIsQuotedForTheShell() {
        assertThat(Safe.shellWord("ids=1,2")).isEqualTo("ids=1,2");
        assertThat(Safe.shellWord("q=it's $(x)")).isEqualTo("'q=it'\\''s $(x)'");
    }
}
