package io.nightshift.launcher.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.spi.Passwords;
import io.nightshift.spi.Secrets;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/**
 * Standard output and standard error, in UTF-8. All text passes through {@link Safe}, and the status line gives way to
 * anything else that is printed. Thread-safe.
 */
public final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final PrintStream out;
    private final PrintStream err;
    private final boolean interactive;
    private boolean statusShown;
    private boolean inMidLine;

    /** With {@code interactive}, standard error is a terminal that can redraw a line. */
    public Terminal(OutputStream out, OutputStream err, boolean interactive) {
        this.out = new PrintStream(out, true, UTF_8);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
    }

    public static Terminal ofProcess() {
        return new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                errorIsTerminal() && !"dumb".equals(System.getenv("TERM")));
    }

    /** Prints a command's answer. */
    public void result(String text) {
        print(out, Passwords.mask(text));
    }

    /** Prints JSON, whose strings {@link Json} has masked already. */
    public void json(Object value) {
        print(out, Json.write(value));
    }

    /** Prints a log line or an error. */
    public void message(String text) {
        print(err, Passwords.mask(text));
    }

    /** Whether standard output has failed, as when its reader has gone or its disk is full. */
    public boolean resultsAreLost() {
        return out.checkError();
    }

    /** Routes what jobs print through this terminal, for good: a shutdown hook may print too. */
    public void captureSystemStreams(boolean reserveOutput) {
        System.setOut(passThrough(reserveOutput ? err : out));
        System.setErr(passThrough(err));
    }

    boolean isInteractive() {
        return interactive;
    }

    /** Draws the line that is redrawn in place, unless a job has left a line of its own unfinished. */
    synchronized void status(String line) {
        if (!inMidLine) {
            err.print(ERASE_LINE + WRAP_OFF + Safe.line(line) + WRAP_ON);
            statusShown = true;
        }
    }

    synchronized void eraseStatus() {
        if (statusShown) {
            err.print(ERASE_LINE);
            statusShown = false;
        }
    }

    private synchronized void print(PrintStream stream, String text) {
        eraseStatus();
        stream.print(Safe.lines(text.stripTrailing()) + System.lineSeparator());
        inMidLine = false;
    }

    private synchronized void relay(PrintStream stream, byte[] bytes, int offset, int length) {
        if (length > 0) {
            eraseStatus();
            String text = new String(bytes, offset, length, UTF_8);
            String masked = Secrets.ofProcess().mask(text);
            if (masked.equals(text)) {
                stream.write(bytes, offset, length);
            } else {
                stream.print(masked);
            }
            inMidLine = bytes[offset + length - 1] != '\n';
        }
    }

    private PrintStream passThrough(PrintStream stream) {
        var relay = new OutputStream() {
            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                relay(stream, bytes, offset, length);
            }
        };
        return new PrintStream(relay, true, UTF_8);
    }

    /** Java can ask this only of standard input and output together. The script knows, and so does Linux. */
    private static boolean errorIsTerminal() {
        try {
            return Boolean.getBoolean("launcher.terminal")
                    || Path.of("/proc/self/fd/2").toRealPath().startsWith("/dev/pts");
        } catch (IOException noSuchDevice) {
            return false;
        }
    }
}
