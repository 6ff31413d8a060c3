package io.nightshift.launcher.internal.output;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/**
 * Sends {@code java.util.logging} to standard error, one line a record. The libraries are silent unless asked, because
 * whatever matters of their failures reaches the summary.
 */
public final class Logs extends Handler {
    // The log manager holds loggers weakly, and would forget their levels.
    private static final Logger OWN = Logger.getLogger("io.nightshift");
    private static final List<Logger> LIBRARIES = Stream.of(
                    "com.arjuna",
                    "com.ibm.jbatch",
                    "io.agroal",
                    "jakarta.xml.bind",
                    "io.netty",
                    "org.apache.activemq",
                    "org.flywaydb",
                    "org.glassfish",
                    "org.jvnet",
                    "io.micrometer",
                    "org.hibernate",
                    "org.jboss",
                    "org.postgresql",
                    "org.sqlite")
            .map(Logger::getLogger)
            .toList();

    private final Terminal terminal;
    private final boolean verbose;
    private final Formatter messages = new SimpleFormatter();

    private Logs(Terminal terminal, boolean verbose) {
        this.terminal = terminal;
        this.verbose = verbose;
    }

    /** Takes over logging, unless the JVM was given a configuration of its own. */
    public static void install(Terminal terminal, boolean verbose) {
        if (System.getProperty("java.util.logging.config.file") != null) {
            return;
        }
        System.setProperty("org.jboss.logging.provider", "jdk");
        LogManager.getLogManager().reset();
        Logger.getLogger("").addHandler(new Logs(terminal, verbose));
        OWN.setLevel(verbose ? Level.FINE : Level.INFO);
        LIBRARIES.forEach(library -> library.setLevel(verbose ? Level.INFO : Level.OFF));
    }

    public static String stackTrace(Throwable thrown) {
        var text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    @Override
    public void publish(LogRecord record) {
        String source = verbose ? " " + record.getLoggerName() : "";
        String line = Safe.line(record.getLevel().getName() + source + ": " + messages.formatMessage(record));
        Throwable thrown = record.getThrown();
        if (thrown != null) {
            line += verbose ? "\n" + stackTrace(thrown) : " (" + Safe.line(thrown.toString()) + ")";
        }
        terminal.message(line);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
