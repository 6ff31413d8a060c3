package io.nightshift.runtime.internal.execution;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.spi.StepServices;
import java.util.ArrayList;
import java.util.List;

/** What artifacts want done when the open transaction, or a part of it, is undone, and when it has committed. */
public final class Hooks {
    private final List<StepServices.Action> undo = new ArrayList<>();
    private final List<StepServices.Action> afterCommit = new ArrayList<>();

    public synchronized void onUndo(StepServices.Action action) {
        undo.add(action);
    }

    synchronized void afterCommit(StepServices.Action action) {
        afterCommit.add(action);
        undo.add(() -> afterCommit.remove(afterCommit.size() - 1));
    }

    /** A point to undo back to. */
    public synchronized int mark() {
        return undo.size();
    }

    /** Runs every undo action since the mark, even if one fails; the step cannot go on after that. */
    synchronized void undoTo(int mark) {
        NightshiftException failure = null;
        while (undo.size() > mark) {
            try {
                undo.remove(undo.size() - 1).run();
            } catch (Exception e) {
                failure = failure != null
                        ? failure
                        : new NightshiftException("Work could not be undone: " + Faults.describe(e), e);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    synchronized void committed() throws Exception {
        List<StepServices.Action> due = List.copyOf(afterCommit);
        clear();
        for (StepServices.Action action : due) {
            action.run();
        }
    }

    synchronized void clear() {
        undo.clear();
        afterCommit.clear();
    }
}
