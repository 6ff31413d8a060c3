package io.nightshift.job;

/** A step, as {@link StepBuilder} makes it. */
public final class Step extends FlowElement {

    Step(Owner owner, XmlElement xml) {
        super(owner, xml);
    }
}
