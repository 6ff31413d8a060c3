package example;

import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.runtime.context.StepContext;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.inject.Inject;

/** Needs no container to be made, and asks for one when it runs. */
public class LooksUp extends AbstractBatchlet {
    @Inject
    @BatchProperty
    private String given;

    @Inject
    @BatchProperty
    @SuppressWarnings("UnnecessaryAssignment") // The standard keeps the default of a property that is not set.
    private String unset = "its default";

    @Override
    public String process() {
        return given + ", " + unset + ", "
                + CDI.current().select(StepContext.class).get().getStepName();
    }
}
