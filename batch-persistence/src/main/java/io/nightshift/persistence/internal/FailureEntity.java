package io.nightshift.persistence.internal;

import io.nightshift.explore.Failure;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "batch_failure")
class FailureEntity {
    @Id
    long id;

    @Column(name = "execution_id")
    long executionId;

    @Column(name = "step_name")
    @Nullable
    String stepName;

    @Column(name = "partition_number")
    int partition;

    String message;

    @Column(name = "stack_trace")
    @Nullable
    String stackTrace;

    Failure failure() {
        return new Failure(stepName, partition == StepKey.WHOLE ? null : partition, message, stackTrace);
    }
}
