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
@Table(name = "batch_step_execution")
class StepExecutionEntity {
    @Id
    long id;

    @Column(name = "execution_id")
    long executionId;

    @Column(name = "instance_id")
    long instanceId;

    @Column(name = "step_name")
    String stepName;

    @Column(name = "partition_number")
    int partition;

    @Enumerated(EnumType.STRING)
    BatchStatus status;

    @Column(name = "exit_code")
    @Nullable
    String exitCode;

    @Column(name = "started_at")
    Instant startedAt;

    @Column(name = "ended_at")
    @Nullable
    Instant endedAt;

    @Column(name = "read_count")
    long read;

    @Column(name = "write_count")
    long written;

    @Column(name = "filter_count")
    long filtered;

    @Column(name = "read_skip_count")
    long readSkips;

    @Column(name = "process_skip_count")
    long processSkips;

    @Column(name = "write_skip_count")
    long writeSkips;

    @Column(name = "skip_event_count")
    long skipEvents;

    @Column(name = "commit_count")
    long commits;

    @Column(name = "rollback_count")
    long rollbacks;

    @Column(name = "retry_count")
    long retries;

    @Column(name = "earlier_read_count")
    long earlierRead;

    @Column(name = "earlier_write_count")
    long earlierWritten;

    @Column(name = "earlier_skip_count")
    long earlierSkipped;

    @Column(name = "earlier_skip_event_count")
    long earlierSkipEvents;

    @Column(name = "earlier_retry_count")
    long earlierRetries;

    @Nullable
    Double progress;

    @Nullable
    String notes;

    boolean superseded;

    @Column(name = "start_count")
    int startCount;

    @Column(name = "partition_plan")
    @Nullable
    String plan;

    @Column(name = "marker_source")
    @Nullable
    String markerSource;

    @Column(name = "reader_checkpoint")
    byte @Nullable [] readerCheckpoint;

    @Column(name = "processor_checkpoint")
    byte @Nullable [] processorCheckpoint;

    @Column(name = "writer_checkpoint")
    byte @Nullable [] writerCheckpoint;

    @Column(name = "user_data")
    byte @Nullable [] userData;

    byte @Nullable [] context;

    private Tally tally() {
        return new Tally(
                read, written, filtered, readSkips, processSkips, writeSkips, skipEvents, commits, rollbacks, retries);
    }

    StoredStep stored() {
        return new StoredStep(
                id,
                new StepKey(stepName, partition),
                status,
                exitCode,
                startedAt,
                endedAt,
                startCount,
                new Carried(earlierRead, earlierWritten, earlierSkipped, earlierSkipEvents, earlierRetries),
                new StepProgress(
                        tally(),
                        new StepState(readerCheckpoint, processorCheckpoint, writerCheckpoint, userData, context),
                        progress,
                        StepProgress.parseNotes(notes)),
                plan,
                markerSource);
    }
}
