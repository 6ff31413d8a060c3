package io.nightshift.console.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.console.internal.access.SessionResource;
import io.nightshift.console.internal.pages.JobPages;
import io.nightshift.console.internal.pages.OverviewPages;
import io.nightshift.console.internal.pages.RunPages;
import io.nightshift.console.internal.rest.ExecutionsApi;
import io.nightshift.console.internal.rest.JobsApi;
import io.nightshift.console.internal.rest.SchedulesApi;
import io.nightshift.console.internal.rest.ServiceResource;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import org.jspecify.annotations.Nullable;

/**
 * The console's one root resource.
 *
 * <p>A server adds each class with a {@code @Path} that it finds in a WAR to the user's own REST application, where no
 * guard of ours stands. So no class here has one: this is an interface, and only a lambda may implement it.
 */
@Path("/")
@FunctionalInterface
public interface Routes {
    /** The resources. There are no sessions where the server signs people in. */
    record Parts(
            JobsApi jobsApi,
            ExecutionsApi executionsApi,
            SchedulesApi schedulesApi,
            JobPages jobPages,
            RunPages runPages,
            OverviewPages overviewPages,
            ServiceResource service,
            @Nullable SessionResource sessions) {}

    Parts parts();

    @Path("api/jobs")
    default JobsApi jobsApi() {
        return parts().jobsApi();
    }

    @Path("api/executions")
    default ExecutionsApi executionsApi() {
        return parts().executionsApi();
    }

    @Path("api")
    default SchedulesApi schedulesApi() {
        return parts().schedulesApi();
    }

    @Path("jobs")
    default JobPages jobPages() {
        return parts().jobPages();
    }

    @Path("runs")
    default RunPages runPages() {
        return parts().runPages();
    }

    @Path("/")
    default Object topLevel(@Context UriInfo uri) {
        return switch (uri.getPath().replaceAll("^/|/$", "")) {
            case "health", "metrics" -> parts().service();
            case "login", "logout" -> requireNonNullElse(parts().sessions(), parts().overviewPages());
            default -> parts().overviewPages();
        };
    }
}
