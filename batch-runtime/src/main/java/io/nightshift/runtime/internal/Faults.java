package io.nightshift.runtime.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.persistence.internal.OwnershipLostException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads exceptions: what kind of fault one stands for, and how to put it to an operator. */
public final class Faults {
    private static final int DEEPEST_CHAIN = 40;

    /** SQLSTATE classes that no item causes: connection, transaction, rights, syntax, resources, operator, system. */
    private static final Set<String> SYSTEM_STATES =
            Set.of("08", "25", "28", "3D", "3F", "40", "42", "53", "55", "57", "58", "XX");

    /** SQLite's result codes that an item can cause: too big, constraint, mismatch. */
    private static final Set<Integer> SQLITE_ITEM_CODES = Set.of(18, 19, 20);

    private Faults() {}

    /** The exception and its causes, outermost first. */
    public static List<Throwable> chain(Throwable thrown) {
        var chain = new ArrayList<Throwable>();
        for (Throwable link = thrown; link != null && chain.size() < DEEPEST_CHAIN; link = causeOf(link)) {
            chain.add(link);
        }
        return chain;
    }

    private static @Nullable Throwable causeOf(Throwable thrown) {
        if (thrown.getCause() != null) {
            return thrown.getCause();
        }
        // Narayana reports why a commit failed as a suppressed exception.
        return thrown instanceof jakarta.transaction.RollbackException && thrown.getSuppressed().length > 0
                ? thrown.getSuppressed()[0]
                : null;
    }

    public static <T extends Throwable> Optional<T> find(Throwable thrown, Class<T> type) {
        return chain(thrown).stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    /** Whether the database could not be reached, or ended the session. */
    public static boolean isConnectionLoss(Throwable thrown) {
        return chain(thrown).stream()
                .anyMatch(link -> link instanceof SQLException sql
                        && sql.getSQLState() != null
                        && (sql.getSQLState().startsWith("08")
                                || sql.getSQLState().startsWith("57P")
                                || sql.getSQLState().equals("25P03")));
    }

    /** Whether Nightshift or an artifact has declared the step failed, which neither a skip nor a retry may overrule. */
    public static boolean isFatal(Throwable thrown) {
        return chain(thrown).stream()
                        .anyMatch(link -> link instanceof Error
                                || link instanceof InterruptedException
                                || link instanceof OwnershipLostException)
                || find(thrown, NightshiftException.class)
                        .filter(own -> !(own instanceof BadItemException))
                        .isPresent();
    }

    /** Whether the surroundings are at fault, so that skipping the item would lose a good one. */
    public static boolean isSystemFault(Throwable thrown) {
        return chain(thrown).stream()
                .anyMatch(link -> link instanceof SocketException
                        || link instanceof UnknownHostException
                        || link instanceof ClosedChannelException
                        || link instanceof SQLTransientException
                        || link instanceof SQLRecoverableException
                        || link instanceof SQLNonTransientConnectionException
                        || (link instanceof IOException && isFullDisk(link))
                        || (link instanceof SQLException sql && isSystemFault(sql)));
    }

    private static boolean isFullDisk(Throwable io) {
        String message = String.valueOf(io.getMessage());
        return message.contains("No space left")
                || message.contains("not enough space")
                || message.contains("quota exceeded")
                || message.contains("File too large")
                || message.contains("Input/output error");
    }

    private static boolean isSystemFault(SQLException sql) {
        if (sql.getClass().getName().startsWith("org.sqlite.")) {
            return !SQLITE_ITEM_CODES.contains(sql.getErrorCode() & 0xff);
        }
        String state = sql.getSQLState();
        if (state == null) {
            // The pool's own errors, such as a time-out, have no state.
            StackTraceElement[] trace = sql.getStackTrace();
            return trace.length > 0 && trace[0].getClassName().startsWith("io.agroal.");
        }
        return state.length() >= 2 && SYSTEM_STATES.contains(state.substring(0, 2));
    }

    /** One or two lines on what went wrong, without the wrappers that frameworks put around it. */
    public static String describe(Throwable thrown) {
        List<Throwable> chain = chain(thrown);
        Optional<NightshiftException> own = find(thrown, NightshiftException.class);
        if (own.isPresent()) {
            return messageOf(own.get());
        }
        Throwable root = chain.getLast();
        if (isConnectionLoss(thrown)) {
            Throwable reason = chain.stream()
                    .filter(SQLException.class::isInstance)
                    .reduce((outer, inner) -> inner)
                    .orElse(root);
            return "The connection to the database was lost: " + sentence(messageOf(reason))
                    + " Run it again when the database is back.";
        }
        Throwable first =
                chain.stream().filter(link -> !isWrapper(link)).findFirst().orElse(root);
        return messageOf(first).contains(messageOf(root)) ? named(first) : named(first) + "; caused by " + named(root);
    }

    /** The text with a full stop at its end. */
    public static String sentence(String text) {
        String stripped = text.strip();
        return stripped.endsWith(".") || stripped.endsWith("?") ? stripped : stripped + ".";
    }

    public static String stackTrace(Throwable thrown) {
        var text = new StringWriter();
        try {
            thrown.printStackTrace(new PrintWriter(text));
        } catch (RuntimeException unprintable) {
            text.append(thrown.getClass().getName());
        }
        return text.toString();
    }

    private static boolean isWrapper(Throwable link) {
        String name = link.getClass().getName();
        return (link.getCause() != null
                        && (name.startsWith("com.ibm.jbatch.")
                                || name.startsWith("org.jboss.weld.")
                                || name.startsWith("java.lang.reflect.")
                                || name.startsWith("java.util.concurrent.")
                                || link instanceof BatchUpdateException
                                || link instanceof UncheckedIOException
                                || messageOf(link)
                                        .startsWith(link.getCause().getClass().getName())))
                || link instanceof jakarta.transaction.RollbackException
                || link instanceof javax.transaction.xa.XAException;
    }

    private static String named(Throwable thrown) {
        String type = thrown.getClass().getSimpleName();
        return messageOf(thrown).isEmpty() ? type : type + ": " + messageOf(thrown);
    }

    private static String messageOf(Throwable thrown) {
        try {
            return requireNonNullElse(thrown.getMessage(), "");
        } catch (RuntimeException unprintable) {
            return "";
        }
    }
}
