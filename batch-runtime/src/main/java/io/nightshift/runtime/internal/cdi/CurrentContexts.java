package io.nightshift.runtime.internal.cdi;

import io.nightshift.context.ExecutionContext;
import io.nightshift.context.ExecutionContexts;
import io.nightshift.runtime.internal.execution.StepRun;

/** The injectable {@link ExecutionContexts}. */
public final class CurrentContexts extends Following implements ExecutionContexts {
    @Override
    public ExecutionContext jobContext() {
        StepRun step = stepIfAny();
        return step == null ? strand().jobContext() : step.services().jobContext();
    }

    @Override
    public ExecutionContext stepContext() {
        return step().services().stepContext();
    }
}
