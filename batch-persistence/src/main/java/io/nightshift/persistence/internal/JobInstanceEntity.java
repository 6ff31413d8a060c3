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
@Table(name = "batch_job_instance")
class JobInstanceEntity {
    @Id
    long id;

    @Column(name = "job_name")
    String jobName;

    @Column(name = "job_key")
    @Nullable
    String jobKey;

    @Column(name = "run_id")
    long runId;

    @Column(name = "series_key")
    @Nullable
    String seriesKey;

    @Column(name = "series_date")
    @Nullable
    String seriesDate;

    String uid;

    @Column(name = "deployed_as")
    @Nullable
    String deployedAs;

    String definition;

    @Column(name = "restart_on")
    @Nullable
    String restartOn;

    @Column(name = "created_at")
    Instant createdAt;

    @Column(name = "purged_status")
    @Enumerated(EnumType.STRING)
    @Nullable
    BatchStatus purgedStatus;

    @Column(name = "purged_exit_code")
    @Nullable
    String purgedExitCode;

    StoredInstance stored() {
        return new StoredInstance(
                id,
                jobName,
                jobKey != null,
                runId,
                seriesDate,
                uid,
                deployedAs,
                definition,
                restartOn,
                purgedStatus == null ? null : new StoredInstance.Purged(purgedStatus, purgedExitCode));
    }
}
