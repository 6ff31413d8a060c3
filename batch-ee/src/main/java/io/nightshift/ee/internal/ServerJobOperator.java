package io.nightshift.ee.internal;

import io.nightshift.runtime.internal.ForwardingOperator;
import jakarta.batch.operations.JobOperator;
import java.util.Optional;
import java.util.ServiceLoader;

/** What {@code BatchRuntime.getJobOperator()} returns in a WAR. */
public final class ServerJobOperator extends ForwardingOperator {
    private final Optional<JobOperator> outsideServer = ServerRuntimes.seBoot().map(ServiceLoader.Provider::get);

    @Override
    protected JobOperator operator() {
        return outsideServer.orElseGet(() -> Deployment.engine().operator());
    }
}
