package io.nightshift.job;

/**
 * Makes an artifact for one step execution, or for one partition.
 *
 * @param <T> the artifact
 */
@FunctionalInterface
public interface ArtifactFactory<T> {
    T create(ArtifactSetup setup) throws Exception;
}
