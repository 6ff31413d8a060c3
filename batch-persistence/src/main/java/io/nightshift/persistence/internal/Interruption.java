package io.nightshift.persistence.internal;

/** Why an execution ended early through no fault of its own and no wish of an operator, so that it may be resumed. */
public enum Interruption {
    /** Its process died, or lost its database. */
    CRASH,
    SHUTDOWN,
    WINDOW
}
