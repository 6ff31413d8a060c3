package io.nightshift.runtime.internal.cdi;

import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.Strand;
import org.jspecify.annotations.Nullable;

/**
 * Answers for the job that the calling thread runs, so that a bean which outlives one job never shows another's state.
 * On a thread that runs none, such as one an artifact started, it answers for the job in which it was made.
 */
abstract class Following {
    private final @Nullable Strand madeIn;
    private final @Nullable StepRun madeInStep;

    Following() {
        Scope scope = Scope.find();
        madeIn = scope == null ? null : scope.strand();
        madeInStep = scope == null ? null : scope.step();
    }

    final Strand strand() {
        return Scope.find() == null && madeIn != null ? madeIn : Scope.current().strand();
    }

    final @Nullable StepRun stepIfAny() {
        Scope scope = Scope.find();
        return scope == null ? madeInStep : scope.step();
    }

    final StepRun step() {
        StepRun step = stepIfAny();
        return step != null
                ? step
                : madeInStep != null && madeInStep.strand() == strand()
                        ? madeInStep
                        : Scope.current().requireStep();
    }
}
