package io.nightshift.console.internal.rest;

import io.nightshift.console.internal.RemoteControl;
import io.nightshift.console.internal.Search;
import io.nightshift.console.internal.Slice;
import io.nightshift.explore.Reject;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.LogLine;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Finds, shows and steers executions. */
public final class ExecutionsApi {
    private final RemoteControl control;
    private final ControlRoom room;

    public ExecutionsApi(RemoteControl control) {
        this.control = control;
        this.room = control.room();
    }

    @GET
    @Query({"job", "status", "parameter", "instance", "since", "until", "before", "limit"})
    public Response executions(@Context UriInfo uri) {
        return Json.ok(new Search(uri, room).page().map(ExecutionView::of));
    }

    @GET
    @Path("{id}")
    public Response execution(@PathParam("id") long id) {
        return Json.ok(ExecutionView.of(control.execution(id)));
    }

    @GET
    @Path("{id}/rejects")
    @Query({"after", "limit"})
    public Response rejects(@PathParam("id") long id, @Context UriInfo uri) {
        control.execution(id);
        return Json.ok(
                Slice.ascending(uri, "after", (after, limit) -> room.explorer().rejects(id, after, limit), Reject::id));
    }

    @GET
    @Path("{id}/log")
    @Query({"after", "limit"})
    public Response log(@PathParam("id") long id, @Context UriInfo uri) {
        control.execution(id);
        return Json.ok(
                Slice.ascending(uri, "after", (after, limit) -> room.monitor().log(id, after, limit), LogLine::id));
    }

    @POST
    @Path("{id}/stop")
    public Response stop(@PathParam("id") long id, @Context UriInfo uri) {
        control.stop(id);
        return ExecutionView.accepted(control.execution(id), uri);
    }

    @POST
    @Path("{id}/restart")
    public Response restart(@PathParam("id") long id, byte[] body, @Context UriInfo uri) {
        Body request = Body.read(body, "parameters", "from");
        return ExecutionView.accepted(
                control.execution(control.restart(id, request.parameters(), request.text("from"))), uri);
    }

    @POST
    @Path("{id}/abandon")
    public Response abandon(@PathParam("id") long id) {
        control.abandon(id);
        return execution(id);
    }
}
