package io.nightshift.job;

import java.util.Locale;

/** A part of a job's flow. Immutable, so it may be used in many jobs, once in each. */
public abstract sealed class FlowElement permits Step, Flow, Split, Decision {

    private final Owner owner;
    private final XmlElement xml;

    FlowElement(Owner owner, XmlElement xml) {
        this.owner = owner;
        this.xml = xml;
    }

    public String name() {
        return owner.name();
    }

    /** The element without the transitions that lead out of it. */
    XmlElement xml() {
        return xml;
    }

    @Override
    public String toString() {
        return owner.kind().toLowerCase(Locale.ROOT) + " '" + name() + "'";
    }
}
