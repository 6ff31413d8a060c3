package io.nightshift.runtime.internal.execution;

import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Lazy;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Copies what is logged on a job's threads, at INFO and above, to that execution's log. */
final class LogCapture extends Handler {
    private final Lazy<Formatter> messages = new Lazy<>(SimpleFormatter::new);

    void install() {
        Logger.getLogger("").addHandler(this);
    }

    @Override
    public void publish(LogRecord record) {
        Scope scope = Scope.find();
        // JBatch logs each failure several times over, and the execution stores its cause anyway.
        if (scope == null
                || record.getLevel().intValue() < Level.INFO.intValue()
                || String.valueOf(record.getLoggerName()).startsWith("com.ibm.jbatch")) {
            return;
        }
        StepRun step = scope.step();
        Throwable thrown = record.getThrown();
        scope.run()
                .log()
                .add(
                        record.getInstant(),
                        record.getLevel().getName(),
                        step == null ? null : step.key().name(),
                        () -> messages.get().formatMessage(record)
                                + (thrown == null ? "" : "\n" + Faults.stackTrace(thrown)));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        Logger.getLogger("").removeHandler(this);
    }
}
