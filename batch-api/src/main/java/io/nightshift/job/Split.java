package io.nightshift.job;

import java.util.Arrays;
import java.util.List;

/** Flows that run in parallel. It ends when all have ended; a restart runs only what did not complete. */
public final class Split extends FlowElement {

    private Split(Owner owner, XmlElement xml) {
        super(owner, xml);
    }

    /** Runs the flows in parallel. A step stands for a flow of its own, named {@code STEP.flow}. */
    public static Split of(String name, FlowElement... branches) {
        var owner = new Owner("Split", name);
        owner.require(branches.length > 0, "it has no flows. Give those that are to run in parallel.");
        List<XmlElement> flows = Arrays.stream(branches)
                .map(branch -> branch instanceof Flow
                        ? branch
                        : new FlowBuilder(branch.name() + ".flow").start(branch).build())
                .map(FlowElement::xml)
                .toList();
        return new Split(owner, XmlElement.of("split").with("id", name).add(flows));
    }
}
