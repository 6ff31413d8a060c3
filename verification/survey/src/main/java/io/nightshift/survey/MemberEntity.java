package io.nightshift.survey;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.time.LocalDate;

/** A {@link Member} for the JPA artifacts. */
@Entity
@Table(name = "item")
public class MemberEntity {
    @Id
    long id;

    String name;
    BigDecimal amount;
    LocalDate joined;

    protected MemberEntity() {}

    MemberEntity(Member member) {
        id = member.id();
        name = member.name();
        amount = member.amount();
        joined = member.joined();
    }

    Member member() {
        return new Member(id, name, amount, joined);
    }
}
