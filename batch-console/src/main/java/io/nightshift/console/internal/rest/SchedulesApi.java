package io.nightshift.console.internal.rest;

import io.nightshift.console.internal.Arguments;
import io.nightshift.console.internal.Resources;
import io.nightshift.console.internal.Search;
import io.nightshift.console.internal.Slice;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.PurgeRule;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.jspecify.annotations.Nullable;

/** Schedules, their firings, and retention. */
public final class SchedulesApi {
    private final ControlRoom room;

    public SchedulesApi(ControlRoom room) {
        this.room = room;
    }

    @GET
    @Path("schedules")
    public Response schedules() {
        return Json.ok(new Slice<>(room.scheduler().schedules(), null));
    }

    @GET
    @Path("firings")
    @Query({"schedule", "state", "before", "limit"})
    public Response firings(@Context UriInfo uri) {
        return Json.ok(new Search(uri, room).firings());
    }

    @POST
    @Path("schedules/{schedule}/backfill")
    public Response backfill(@PathParam("schedule") String schedule, byte[] body) {
        Body days = Body.read(body, "from", "to");
        return Json.answer(
                Response.Status.ACCEPTED,
                new Slice<>(
                        room.scheduler()
                                .backfill(
                                        schedule,
                                        Arguments.date("from", days.text("from")),
                                        Arguments.date("to", days.text("to"))),
                        null));
    }

    @GET
    @Path("purge")
    @Query({"job", "olderThan", "keep"})
    public Response preview(
            @QueryParam("job") @Nullable String job,
            @QueryParam("olderThan") @Nullable String olderThan,
            @QueryParam("keep") @Nullable String keep) {
        return Json.ok(room.retention().preview(rule(job, olderThan, keep)));
    }

    @POST
    @Path("purge")
    public Response purge(byte[] body) {
        Body given = Body.read(body, "job", "olderThan", "keep");
        return Json.ok(room.retention().purge(rule(given.text("job"), given.text("olderThan"), given.text("keep"))));
    }

    private PurgeRule rule(@Nullable String job, @Nullable String olderThan, @Nullable String keep) {
        return room.retention()
                .rule(
                        job,
                        olderThan,
                        Arguments.optional("keep", keep, "a whole number", Integer::valueOf)
                                .orElse(null));
    }

    @GET
    @Path("openapi.json")
    public Response description() {
        return Response.ok(Resources.text("openapi.json"), MediaType.APPLICATION_JSON)
                .build();
    }
}
