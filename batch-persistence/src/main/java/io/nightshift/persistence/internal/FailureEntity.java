package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.Failure;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "batch_failure")
class FailureEntity {
    private static final int LONGEST_MESSAGE = 8_000;
    private static final int LONGEST_TRACE = 64_000;

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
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

    static FailureEntity of(long executionId, Failure failure, StorableText text) {
        var entity = new FailureEntity();
        entity.executionId = executionId;
        entity.stepName = failure.step();
        entity.partition = requireNonNullElse(failure.partition(), StepKey.WHOLE);
        entity.message = text.of(failure.message(), LONGEST_MESSAGE);
        entity.stackTrace = failure.stackTrace() == null ? null : text.of(failure.stackTrace(), LONGEST_TRACE);
        return entity;
    }

    Failure failure() {
        return new Failure(stepName, partition == StepKey.WHOLE ? null : partition, message, stackTrace);
    }
}
