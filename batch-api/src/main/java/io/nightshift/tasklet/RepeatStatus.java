package io.nightshift.tasklet;

/** Whether a tasklet has more to do. */
public enum RepeatStatus {
    CONTINUABLE,
    FINISHED;

    public static RepeatStatus continueIf(boolean more) {
        return more ? CONTINUABLE : FINISHED;
    }
}
