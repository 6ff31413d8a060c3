package io.nightshift.benchmark.spring.jpa;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The benchmark's table as an entity, so that JPA starts with something to map. */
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
}
