package io.nightshift.benchmark.billing;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The benchmark's table as an entity. */
@Entity
public class Customer {
    @Id
    long id;

    String name;
    String email;
    BigDecimal amount;
    LocalDate created;
    String status;

    protected Customer() {}

    Customer bill() {
        amount = amount.add(BigDecimal.ONE);
        status = "BILLED";
        return this;
    }
}
