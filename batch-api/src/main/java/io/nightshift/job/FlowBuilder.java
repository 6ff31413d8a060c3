package io.nightshift.job;

import io.nightshift.InvalidRequestException;

/** Builds a {@link Flow}: a sequence to reuse in jobs, or to run as a branch of a split. */
public final class FlowBuilder extends AbstractFlowBuilder<FlowBuilder> {

    public FlowBuilder(String name) {
        super(new Owner("Flow", name), false);
    }

    /**
     * Checks the flow and freezes it.
     *
     * @throws InvalidRequestException saying what is wrong with it
     */
    public Flow build() {
        return new Flow(owner, XmlElement.of("flow").with("id", owner.name()).add(graph.toXml()));
    }

    @Override
    FlowBuilder self() {
        return this;
    }
}
