package io.nightshift.launcher;

import io.nightshift.launcher.internal.command.Commands;
import io.nightshift.launcher.internal.output.Terminal;

/** The {@code nightshift} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        var signals = StopSignals.install();
        System.exit(Commands.execute(Terminal.ofProcess(), signals, args));
    }
}
