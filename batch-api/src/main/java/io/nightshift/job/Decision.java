package io.nightshift.job;

import jakarta.batch.api.Decider;

/**
 * Chooses the way on after a step, flow or split. Its decider returns the status on which its transitions match.
 *
 * <p>As the standard has it, a restart asks the decider again, and its answer becomes the job's exit status.
 */
public final class Decision extends FlowElement {

    private Decision(Owner owner, XmlElement xml) {
        super(owner, xml);
    }

    public static Decision of(String name, Decider decider) {
        return of(name, Artifact.shared(decider));
    }

    public static Decision of(String name, Class<? extends Decider> decider) {
        return of(name, Artifact.of(decider));
    }

    public static Decision of(String name, Artifact decider) {
        var owner = new Owner("Decision", name);
        return new Decision(owner, decider.applyTo(XmlElement.of("decision").with("id", name), owner, "decider"));
    }

    /** For a decider that needs the parameters, the job's context or a bean. */
    public static Decision from(String name, ArtifactFactory<? extends Decider> decider) {
        return of(name, Artifact.from(decider));
    }
}
