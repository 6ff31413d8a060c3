package io.nightshift.persistence.internal.sqlite;

import io.nightshift.NightshiftException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The file beside a SQLite database whose bytes processes lock: one to queue for writing, one for migrations, and one
 * for each live execution. The system frees them when a process dies.
 *
 * <p>A process loses all its locks on a file when it closes any descriptor of it, so there is one channel per file and
 * JVM. Only {@code tryLock} is used, because an interrupt in a blocking {@code lock} would close that channel.
 */
public final class LockFile implements AutoCloseable {
    private static final Map<Path, LockFile> OPEN = new HashMap<>();
    private static final long WRITE_QUEUE = 0;
    private static final long MIGRATION = 1;
    private static final long FIRST_EXECUTION = 16;
    private static final long POLL_NANOS = 300_000;

    private final Path path;
    private final FileChannel channel;
    private final Semaphore writeTurn = new Semaphore(1, true);
    private volatile @Nullable Thread writer;
    private int users;

    /** A lock that is held until it is closed. */
    public interface Held extends AutoCloseable {
        @Override
        void close();
    }

    private LockFile(Path path) throws IOException {
        this.path = path;
        this.channel =
                FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    /** The lock file of a database. Close it once for each time it is opened. */
    public static LockFile open(Path database) {
        synchronized (OPEN) {
            try {
                Path path = Path.of(database.toFile().getCanonicalPath() + "-lock");
                LockFile file = OPEN.get(path);
                if (file == null) {
                    file = new LockFile(path);
                    OPEN.put(path, file);
                }
                file.users++;
                return file;
            } catch (IOException e) {
                throw new NightshiftException(
                        "Cannot use the database " + database + ": "
                                + (e instanceof NoSuchFileException ? "its folder does not exist" : e.toString())
                                + ". Choose a folder that exists and that you may write to.",
                        e);
            }
        }
    }

    /** Waits until this JVM's earlier writers have had their turn. Any thread may close it. */
    Held takeWriteTurn() throws SQLException {
        if (writer == Thread.currentThread()) {
            throw new SQLException(
                    "SQLite allows one writing transaction at a time, and this thread already has one open. Launch jobs, and start new transactions, before the first write or after the commit.",
                    "25001");
        }
        writeTurn.acquireUninterruptibly();
        writer = Thread.currentThread();
        return () -> {
            writer = null;
            writeTurn.release();
        };
    }

    /** The head of the queue of processes. Held while waiting for SQLite's lock, so that no busy rival overtakes. */
    Held lockWriteQueue() {
        return lock(WRITE_QUEUE);
    }

    public Held lockMigration() {
        return lock(MIGRATION);
    }

    public Held lockExecution(long executionId) {
        return lock(FIRST_EXECUTION + executionId);
    }

    /** Whether any process, this one included, holds the execution's lock. */
    public synchronized boolean isExecutionLocked(long executionId) {
        FileLock probe = tryLock(FIRST_EXECUTION + executionId, true);
        if (probe != null) {
            release(probe);
        }
        return probe == null;
    }

    private Held lock(long position) {
        while (true) {
            FileLock lock = tryLock(position, false);
            if (lock != null) {
                return () -> release(lock);
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private @Nullable FileLock tryLock(long position, boolean shared) {
        try {
            return channel.tryLock(position, 1, shared);
        } catch (OverlappingFileLockException heldInThisJvm) {
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot lock " + path, e);
        }
    }

    private void release(FileLock lock) {
        try {
            lock.release();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot unlock " + path, e);
        }
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(path);
                try {
                    channel.close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }
}
