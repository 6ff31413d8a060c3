package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Platform;
import jakarta.inject.Named;
import jakarta.persistence.Converter;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.MappedSuperclass;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.HandlesTypes;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.SystemException;
import java.sql.SQLException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts with the web application, so that a wrong setting fails the deployment, and stops before its beans do. */
@HandlesTypes({Entity.class, Embeddable.class, MappedSuperclass.class, Converter.class, Named.class})
public final class WebLifecycle implements ServletContainerInitializer {
    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        ServerRuntimes.refuseTakeover();
        Deployment.scanned(classes == null ? Set.of() : Set.copyOf(classes));
        Engine engine = Deployment.engine();
        tryTransaction(engine.platform());
        engine.platform().repository();
        // Added last, so it is the first to hear of the end.
        context.addListener(new ServletContextListener() {
            @Override
            public void contextInitialized(ServletContextEvent event) {
                engine.scheduler().start();
                System.getLogger(WebLifecycle.class.getName())
                        .log(
                                System.Logger.Level.INFO,
                                "Nightshift runs on " + engine.operations().database());
            }

            @Override
            public void contextDestroyed(ServletContextEvent event) {
                Deployment.end();
            }
        });
    }

    private static void tryTransaction(Platform platform) {
        try {
            platform.transactions().begin();
            try {
                platform.enlistedDataSource().getConnection().close();
            } finally {
                platform.transactions().rollback();
            }
        } catch (NotSupportedException | SystemException | SQLException e) {
            throw new NightshiftException("A transaction on jdbc/nightshift failed: " + Faults.describe(e), e);
        }
    }
}
