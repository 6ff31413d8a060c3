package io.nightshift.persistence.internal;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.io.Serializable;

@Entity
@Table(name = "batch_job_parameter")
@IdClass(ParameterEntity.Key.class)
class ParameterEntity {
    record Key(long executionId, int position) implements Serializable {}

    @Id
    @Column(name = "execution_id")
    long executionId;

    @Id
    int position;

    String name;
    String value;
    String type;
    boolean identifying;
    boolean defaulted;

    StoredParameter stored() {
        return new StoredParameter(name, value, type, identifying, defaulted);
    }
}
