package io.nightshift.verification.server.ledger;

import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.runtime.context.JobContext;
import jakarta.enterprise.concurrent.ManageableThread;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import javax.naming.InitialContext;

/** Reports where it runs, as its exit status. */
@Named
@Dependent
public class Surroundings extends AbstractBatchlet {
    @Inject
    JobContext job;

    @Override
    @SuppressWarnings("BanJNDI") // The name is a constant.
    public String process() throws Exception {
        boolean pooled = StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().contains("ManagedFutureTask")));
        job.setExitStatus("managed=" + (Thread.currentThread() instanceof ManageableThread) + " executor=" + pooled
                + " module=" + InitialContext.doLookup("java:module/ModuleName"));
        return null;
    }
}
