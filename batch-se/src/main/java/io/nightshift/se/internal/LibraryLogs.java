package io.nightshift.se.internal;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Keeps the libraries' start-up chatter, and JBatch's repeats of each failure, off a plain {@code main}'s console, unless the user has configured logging. */
final class LibraryLogs {
    /** Held here, since a logger that nobody refers to forgets its level. */
    private static final List<Logger> LOGGERS = Stream.of(
                    "org.hibernate", "org.jboss.weld", "org.flywaydb", "com.arjuna", "com.ibm.jbatch")
            .map(Logger::getLogger)
            .toList();

    private LibraryLogs() {}

    static void quieten() {
        if (System.getProperty("java.util.logging.config.file") == null) {
            LOGGERS.stream()
                    .filter(logger -> logger.getLevel() == null
                            && logger.isLoggable(Level.INFO)
                            && !logger.isLoggable(Level.FINE))
                    .forEach(logger ->
                            logger.setLevel(logger.getName().equals("com.ibm.jbatch") ? Level.OFF : Level.WARNING));
        }
    }
}
