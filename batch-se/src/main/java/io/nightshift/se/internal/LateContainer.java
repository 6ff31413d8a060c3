package io.nightshift.se.internal;

import io.nightshift.runtime.internal.Lazy;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.enterprise.inject.spi.CDIProvider;
import org.jboss.weld.environment.se.WeldContainer;
import org.jspecify.annotations.Nullable;

/** Makes {@code CDI.current()} start the container of an application that has had no need of one. */
public final class LateContainer implements CDIProvider {
    private static volatile @Nullable Lazy<WeldContainer> offered;

    static void offer(@Nullable Lazy<WeldContainer> container) {
        offered = container;
    }

    /** Null leaves the answer to Weld's own provider. */
    @Override
    public @Nullable CDI<Object> getCDI() {
        Lazy<WeldContainer> container = offered;
        return container == null || container.isBeingMadeByCaller() ? null : container.get();
    }

    /** Before Weld's, which would hand out a container that another thread is still starting. */
    @Override
    public int getPriority() {
        return DEFAULT_CDI_PROVIDER_PRIORITY + 100;
    }
}
