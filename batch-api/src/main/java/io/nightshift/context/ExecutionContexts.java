package io.nightshift.context;

/** The persistent contexts of the job and step that the calling thread runs. Injectable into any bean. */
public interface ExecutionContexts {
    /**
     * The context that the steps of a job instance share. A step sees what was committed before it began, and its own
     * changes; where parallel steps write one key, the last commit wins.
     */
    ExecutionContext jobContext();

    /**
     * The context of this step, or of this partition.
     *
     * @throws IllegalStateException outside a step
     */
    ExecutionContext stepContext();
}
