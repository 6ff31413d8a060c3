package io.nightshift.verification.packaging.osgi.provider;

import io.nightshift.launch.JobLauncher;
import io.nightshift.se.Nightshift;
import java.util.function.Supplier;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** The bundle that embeds the runtime, and publishes its launcher. */
public final class Provider implements BundleActivator {
    private Nightshift nightshift;

    @Override
    public void start(BundleContext context) {
        nightshift = inThisBundle(() -> Nightshift.builder()
                .database(context.getProperty("nightshift.db"))
                .stopOnShutdown(false)
                .start());
        JobLauncher launcher =
                request -> inThisBundle(() -> nightshift.launcher().start(request));
        context.registerService(JobLauncher.class, launcher, null);
    }

    @Override
    public void stop(BundleContext context) {
        inThisBundle(() -> {
            nightshift.close();
            return null;
        });
    }

    /** Nightshift and its libraries find jobs and services through the context class loader. */
    private static <T> T inThisBundle(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(Provider.class.getClassLoader());
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }
}
