package io.nightshift.persistence.internal;

import io.nightshift.explore.Reject;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the repository records in the transaction of one chunk.
 *
 * @param jobContext the keys that changed; a null value removes its key
 * @param collected what a collector on a worker has for the manager's analyzer, serialised
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
public record StepCommit(
        long stepExecutionId,
        long instanceId,
        StepProgress progress,
        Map<String, byte @Nullable []> jobContext,
        List<NewReject> rejects,
        List<Input> inputs,
        byte @Nullable [] collected)
        implements Serializable {
    /** A skipped item, as {@link Reject} describes it. */
    public record NewReject(
            Reject.Phase phase,
            String position,
            String cause,
            @Nullable String header,
            @Nullable String content) implements Serializable {}

    /** A file that was read to its end. */
    public record Input(String path, String step, long size, long crc32c) implements Serializable {}
}
