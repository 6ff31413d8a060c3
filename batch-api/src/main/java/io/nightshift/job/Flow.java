package io.nightshift.job;

/** A sequence that acts as one element, as {@link FlowBuilder} makes it. Its exit status is that of its last step. */
public final class Flow extends FlowElement {

    Flow(Owner owner, XmlElement xml) {
        super(owner, xml);
    }
}
