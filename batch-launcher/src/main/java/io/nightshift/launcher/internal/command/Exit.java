package io.nightshift.launcher.internal.command;

/** The exit codes. */
final class Exit {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int BAD_REQUEST = 2;
    static final int ALREADY_COMPLETE = 3;
    static final int ALREADY_RUNNING = 4;
    static final int STOPPED = 5;

    private Exit() {}
}
