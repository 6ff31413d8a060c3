package io.nightshift.verification.support;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** An entity with a unique code. */
@Entity
@Table(name = "account")
public class Account {
    @Id
    public long id;

    public String code;
    public long balance;

    public Account() {}

    public Account(long id, String code) {
        this.id = id;
        this.code = code;
    }
}
