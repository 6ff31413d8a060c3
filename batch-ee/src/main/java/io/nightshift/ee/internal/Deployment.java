package io.nightshift.ee.internal;

import io.nightshift.runtime.internal.Engine;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The WAR's engine. It boots at first use, since a start-up bean may come before the web application does. */
final class Deployment {
    private static final CompletableFuture<Set<Class<?>>> ANNOTATED = new CompletableFuture<>();

    private static @Nullable ServerPlatform platform;
    private static @Nullable Engine engine;
    private static boolean ended;

    private Deployment() {}

    static synchronized Engine engine() {
        if (engine == null) {
            if (ended) {
                throw new IllegalStateException("The application has been undeployed.");
            }
            platform = new ServerPlatform(new ApplicationClasses(Deployment.class.getClassLoader(), ANNOTATED));
            engine = Engine.open(platform);
        }
        return engine;
    }

    /** Takes the entities and named classes that the server's scan has found. */
    static void scanned(Set<Class<?>> classes) {
        ANNOTATED.complete(classes);
    }

    /** Stops the jobs after their current chunks, and frees everything. May be repeated. */
    static void end() {
        Engine running;
        ServerPlatform used;
        synchronized (Deployment.class) {
            if (ended) {
                return;
            }
            ended = true;
            running = engine;
            used = platform;
        }
        // Outside the lock: the jobs that it waits for still ask for the engine.
        try (used) {
            if (running != null) {
                running.close();
            }
        }
    }
}
