package io.nightshift.survey;

import java.math.BigDecimal;
import java.time.LocalDate;

/** The usual item. */
public record Member(long id, String name, BigDecimal amount, LocalDate joined) {
    static final String COLUMNS =
            "id bigint primary key, name text, amount numeric(12,2) check (amount > 0), joined date";

    /** The amount never ends in a zero, which not every format keeps. */
    static Member of(int id, String name) {
        return new Member(id, name, BigDecimal.valueOf(id * 70L + 1 + id % 9, 2), LocalDate.ofEpochDay(id % 20_000));
    }
}
