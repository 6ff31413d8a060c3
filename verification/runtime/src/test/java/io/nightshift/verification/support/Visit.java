package io.nightshift.verification.support;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** An entity with dates and times. */
@Entity
@Table(name = "visit")
public class Visit {
    @Id
    public long id;

    public LocalDate paid;
    public LocalDateTime seen;
    public Instant stamp;
}
