package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import jakarta.batch.operations.JobOperator;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The other batch runtimes that an application may see: the server's own, and in its unit tests Nightshift's SE boot. */
final class ServerRuntimes {
    private static final String JBERET_HINT =
            "In WEB-INF/jboss-deployment-structure.xml, list <subsystem name=\"batch-jberet\"/> under <exclude-subsystems>."
                    + " Under <dependencies>, list the modules jakarta.batch.api, org.hibernate (with services=\"import\") and your PostgreSQL driver's.";
    private static final String JBATCH_HINT =
            "Make the server prefer the WAR's classes: set <class-loader delegate=\"false\"/> in WEB-INF/payara-web.xml, or in glassfish-web.xml.";

    private ServerRuntimes() {}

    /** The SE boot's operator. Where there is one, this module stands back. */
    static Optional<ServiceLoader.Provider<JobOperator>> seBoot() {
        return operators()
                .filter(operator -> operator.type().getName().startsWith("io.nightshift.se."))
                .findFirst();
    }

    private static Stream<ServiceLoader.Provider<JobOperator>> operators() {
        return ServiceLoader.load(JobOperator.class, ServerRuntimes.class.getClassLoader()).stream();
    }

    /** Fails unless every operator that {@code BatchRuntime} could pick is the WAR's own. Makes none of them. */
    @SuppressWarnings("ReferenceEquality") // A class loader is its identity.
    static void refuseTakeover() {
        ClassLoader war = ServerRuntimes.class.getClassLoader();
        if (seBoot().isPresent()) {
            throw new NightshiftException(
                    "The WAR holds batch-se, which is for use outside a server. Give it, and batch-testkit, the scope test.");
        }
        operators()
                .map(ServiceLoader.Provider::type)
                .filter(operator -> operator.getClassLoader() != war)
                .findFirst()
                .ifPresent(foreign -> {
                    throw new NightshiftException("The server's own batch runtime (" + foreign.getName()
                            + ") would run this application's jobs in place of Nightshift. "
                            + (foreign.getName().contains("jberet") ? JBERET_HINT : JBATCH_HINT));
                });
    }
}
