package io.nightshift.job;

import java.util.Map;

/**
 * A job built in Java. Produce it as a CDI bean, and it is deployed under its name.
 *
 * <p>It is standard job XML together with the artifacts that the XML names. Both must be the same in every JVM, so
 * that another can restart it.
 */
public interface Job {
    String name();

    /** The standard job XML that it compiles to. */
    String toXml();

    /** Factories by the refs that the XML gives them. Other refs are looked up as in any job. */
    Map<String, ArtifactFactory<?>> artifacts();
}
