package io.nightshift.persistence.internal;

import jakarta.batch.runtime.BatchStatus;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "batch_job_execution")
class JobExecutionEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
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

    @Column(name = "owner_token")
    String ownerToken;

    @Column(name = "owner_machine")
    String ownerMachine;

    @Column(name = "owner_pid")
    long ownerPid;

    @Column(name = "lease_millis")
    long leaseMillis;

    @Enumerated(EnumType.STRING)
    @Nullable
    Interruption interruption;

    boolean isLive() {
        return endedAt == null;
    }

    void moveTo(BatchStatus next) {
        status = next;
        updatedAt = Instant.now();
    }

    /** Call it before the end. An execution that an operator has asked to stop is not to be resumed, so it records none. */
    void interrupt(@Nullable Interruption cause) {
        interruption = status == BatchStatus.STOPPING ? null : cause;
    }

    void end(BatchStatus outcome, String exitStatus) {
        moveTo(outcome);
        exitCode = exitStatus;
        endedAt = updatedAt;
    }

    StoredExecution stored() {
        return new StoredExecution(
                id, instanceId, jobName, status, exitCode, createdAt, startedAt, endedAt, updatedAt, owner);
    }
}
