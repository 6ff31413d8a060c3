package io.nightshift.persistence.internal;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a restart hands back to a step's artifacts, serialised. Null stands for nothing. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
public record StepState(
        byte @Nullable [] reader,
        byte @Nullable [] processor,
        byte @Nullable [] writer,
        byte @Nullable [] userData,
        byte @Nullable [] context)
        implements Serializable {
    public static final StepState EMPTY = new StepState(null, null, null, null, null);

    public StepState withContexts(byte @Nullable [] newUserData, byte @Nullable [] newContext) {
        return new StepState(reader, processor, writer, newUserData, newContext);
    }
}
