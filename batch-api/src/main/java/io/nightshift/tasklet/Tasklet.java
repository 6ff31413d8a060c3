package io.nightshift.tasklet;

/**
 * A step's work, done in one call or many. In job XML, name it in a {@code batchlet} element.
 *
 * <p>Each call runs in its own transaction, which also commits the counts and contexts. A stop takes effect between
 * calls; a restart goes on after the last call that committed, and never repeats one.
 */
@FunctionalInterface
public interface Tasklet {
    RepeatStatus execute(StepContribution step) throws Exception;
}
