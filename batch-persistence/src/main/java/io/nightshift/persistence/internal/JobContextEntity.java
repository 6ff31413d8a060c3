package io.nightshift.persistence.internal;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.io.Serializable;

@Entity
@Table(name = "batch_job_context")
@IdClass(JobContextEntity.Key.class)
class JobContextEntity {
    record Key(long instanceId, String name) implements Serializable {}

    @Id
    @Column(name = "instance_id")
    long instanceId;

    @Id
    String name;

    byte[] value;
}
