package io.nightshift.persistence.internal;

import jakarta.batch.runtime.BatchStatus;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "batch_job_execution")
class JobExecutionEntity {
    @Id
    long id;

    @Column(name = "instance_id")
    long instanceId;

    @Column(name = "job_name")
    String jobName;

    @Enumerated(EnumType.STRING)
    BatchStatus status;

    @Column(name = "exit_code")
    @Nullable
    String exitCode;

    @Column(name = "created_at")
    Instant createdAt;

    @Column(name = "started_at")
    @Nullable
    Instant startedAt;

    @Column(name = "ended_at")
    @Nullable
    Instant endedAt;

    @Column(name = "updated_at")
    Instant updatedAt;

    String owner;

    StoredExecution stored() {
        return new StoredExecution(
                id, instanceId, jobName, status, exitCode, createdAt, startedAt, endedAt, updatedAt, owner);
    }
}
