package io.nightshift.console.internal.pages;

import io.nightshift.NightshiftException;
import io.nightshift.console.internal.RemoteControl;
import io.nightshift.console.internal.Search;
import io.nightshift.console.internal.Slice;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobFlow;
import io.nightshift.operations.LogLine;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.util.Map;
import java.util.Optional;

/** The search for executions, and each one's page with its buttons. */
public final class RunPages {
    private static final int MOST_ATTEMPTS = 20;

    private final RemoteControl control;
    private final ControlRoom room;
    private final Renderer views;

    public RunPages(RemoteControl control, Renderer views) {
        this.control = control;
        this.room = control.room();
        this.views = views;
    }

    @GET
    public Response runs(@Context UriInfo uri, @Context SecurityContext caller) {
        var search = new Search(uri, room);
        return views.render(
                "runs",
                views.page(uri, caller),
                Map.of(
                        "search",
                        search,
                        "found",
                        search.page(),
                        "jobs",
                        room.operations().jobs()));
    }

    @GET
    @Path("{id}")
    public Response run(@PathParam("id") long id, @Context UriInfo uri, @Context SecurityContext caller) {
        return run(views.page(uri, caller), id, uri, ParameterForm.EMPTY);
    }

    private Response run(Page page, long id, UriInfo uri, ParameterForm form) {
        ExecutionSummary execution = control.execution(id);
        JobFlow flow = room.monitor().flow(id);
        Optional<JobDescription> job = control.deployed(flow);
        var model = new RunModel(
                execution,
                room.explorer()
                        .executions(ExecutionQuery.latest(MOST_ATTEMPTS)
                                .where(new ExecutionQuery.OfInstance(execution.instanceId()))),
                job.orElse(null),
                job.filter(control::offers).isPresent(),
                Graph.of(flow),
                Slice.ascending(
                        uri, "rejects", (after, limit) -> room.explorer().rejects(id, after, limit), Reject::id),
                Slice.ascending(uri, "log", (after, limit) -> room.monitor().log(id, after, limit), LogLine::id));
        return views.render("run", page, Map.of("run", model, "form", form));
    }

    @POST
    @Path("{id}/{action: stop|restart|abandon}")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public Response steer(
            @PathParam("id") long id,
            @PathParam("action") String action,
            MultivaluedMap<String, String> fields,
            @Context UriInfo uri,
            @Context SecurityContext caller) {
        Page page = views.page(uri, caller);
        var form = new ParameterForm(fields);
        try {
            long shown = id;
            switch (action) {
                case "stop" -> control.stop(id);
                case "abandon" -> control.abandon(id);
                default -> shown = control.restart(id, form.parameters(), form.typed("from"));
            }
            return Renderer.redirect(page.run(shown)).build();
        } catch (NightshiftException e) {
            return run(page.refused(e), id, uri, form);
        }
    }
}
