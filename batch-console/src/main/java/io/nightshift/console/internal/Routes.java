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
 * Where each resource is.
 *
 * @param sessions null where the server signs people in
 */
public record Routes(
        JobsApi jobsApi,
        ExecutionsApi executionsApi,
        SchedulesApi schedulesApi,
        JobPages jobPages,
        RunPages runPages,
        OverviewPages overviewPages,
        ServiceResource service,
        @Nullable SessionResource sessions) {
    @Path("api/jobs")
    @Override
    public JobsApi jobsApi() {
        return jobsApi;
    }

    @Path("api/executions")
    @Override
    public ExecutionsApi executionsApi() {
        return executionsApi;
    }

    @Path("api")
    @Override
    public SchedulesApi schedulesApi() {
        return schedulesApi;
    }

    @Path("jobs")
    @Override
    public JobPages jobPages() {
        return jobPages;
    }

    @Path("runs")
    @Override
    public RunPages runPages() {
        return runPages;
    }

    @Path("/")
    public Object topLevel(@Context UriInfo uri) {
        return switch (uri.getPath().replaceAll("^/|/$", "")) {
            case "health", "metrics" -> service;
            case "login", "logout" -> requireNonNullElse(sessions, overviewPages);
            default -> overviewPages;
        };
    }
}
