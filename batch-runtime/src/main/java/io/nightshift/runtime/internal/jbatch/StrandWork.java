package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.jobinstance.RuntimeJobExecution;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.Strand;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.JobInstance;
import java.util.function.Function;

/** Work that runs one strand under a JBatch controller. */
interface StrandWork {
    Strand strand();

    /** Runs the controller in the strand's scope. Whatever escapes fails the strand. */
    static void run(Strand strand, Runnable controller, Runnable lastInScope) {
        Scope scope = Scope.enter(strand);
        try (AutoCloseable request = strand.run().engine().requestScope()) {
            try {
                controller.run();
            } catch (RuntimeException | Error e) {
                fail(strand, e);
            }
            strand.close();
            lastInScope.run();
        } catch (Exception | Error e) {
            fail(strand, e);
            strand.close();
        } finally {
            scope.leave();
        }
    }

    private static void fail(Strand strand, Throwable cause) {
        strand.blame().first(cause);
        strand.standardContext().setBatchStatus(BatchStatus.FAILED);
    }

    static <E extends RuntimeJobExecution> E prepare(Strand strand, Function<JobInstance, E> constructor) {
        E execution = constructor.apply(strand.status().getJobInstance());
        execution.prepareForExecution(strand.standardContext());
        return execution;
    }
}
