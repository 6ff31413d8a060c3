package io.nightshift.verification.server.ledger;

import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.enterprise.inject.Produces;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;

/** What else an application commonly has: its own producer, observer and REST application. */
@Dependent
public class Office {
    @Produces
    @PersistenceContext
    EntityManager entities;

    static void launch(@Observes(during = TransactionPhase.AFTER_SUCCESS) JobRequest request, JobLauncher launcher) {
        launcher.start(request);
    }

    /** Takes every resource that the server finds. */
    @ApplicationPath("rest")
    public static class Rest extends Application {}

    @Path("greeting")
    public static class Greeting {
        @GET
        @jakarta.ws.rs.Produces("application/json")
        public Words greet() {
            return new Words();
        }
    }

    /** Only JSON Binding, the server's default, knows to leave a part out. */
    public static class Words {
        public String said = "Good evening";

        @JsonbTransient
        public String thought = "It is late";
    }
}
