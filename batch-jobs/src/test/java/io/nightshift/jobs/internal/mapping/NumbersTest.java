package io.nightshift.jobs.internal.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class NumbersTest {
    @Test
    void theShortCutReadsAsTheFullGrammarDoes() {
        var random = new Random(1);
        String[] pieces = {"0", "1", "12", "045", "345", "500", ".", ",", ".", ",", "-", "e"};
        int numbers = 0;
        for (int i = 0; i < 50_000; i++) {
            String text = random.ints(1 + random.nextInt(7), 0, pieces.length)
                    .mapToObj(at -> pieces[at])
                    .collect(Collectors.joining());
            for (char mark : new char[] {'.', ','}) {
                BigDecimal expected = Numbers.readAny(text, mark);
                assertThat(Numbers.read(text, mark))
                        .as(() -> text + " with " + mark)
                        .isEqualTo(expected);
                numbers += expected == null ? 0 : 1;
            }
        }
        assertThat(numbers).isGreaterThan(10_000);
    }
}
