package io.nightshift.jobs;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** The item of the contract tests. */
public record Member(long id, String name, BigDecimal amount, LocalDate joined) {
    public static List<Member> first(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> new Member(
                        i,
                        i % 5 == 0 ? null : "회원 <" + i + ">, \"é\"",
                        BigDecimal.valueOf(100L * i + 25, 2),
                        LocalDate.of(2026, 1, 1).plusDays(i)))
                .toList();
    }
}
