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
@Path("api")
public final class SchedulesApi {
    private final ControlRoom room;

    record BackfillBody(@Nullable String from, @Nullable String to) {}

    record PurgeBody(
            @Nullable String job,
            @Nullable String olderThan,
            @Nullable Integer keep) {}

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
    public Response firings(@Context UriInfo uri) {
        return Json.ok(new Search(uri, room).firings());
    }

    @POST
    @Path("schedules/{schedule}/backfill")
    public Response backfill(@PathParam("schedule") String schedule, byte[] body) {
        BackfillBody days = Json.read(body, BackfillBody.class);
        return Json.answer(
                Response.Status.ACCEPTED,
                new Slice<>(
                        room.scheduler()
                                .backfill(
                                        schedule, Arguments.date("from", days.from()), Arguments.date("to", days.to())),
                        null));
    }

    @GET
    @Path("purge")
    public Response preview(
            @QueryParam("job") @Nullable String job,
            @QueryParam("olderThan") @Nullable String olderThan,
            @QueryParam("keep") @Nullable String keep) {
        return Json.ok(room.retention()
                .preview(rule(new PurgeBody(
                        job,
                        olderThan,
                        Arguments.optional("keep", keep, "a whole number", Integer::valueOf)
                                .orElse(null)))));
    }

    @POST
    @Path("purge")
    public Response purge(byte[] body) {
        return Json.ok(room.retention().purge(rule(Json.read(body, PurgeBody.class))));
    }

    private PurgeRule rule(PurgeBody given) {
        return room.retention().rule(given.job(), given.olderThan(), given.keep());
    }

    @GET
    @Path("openapi.json")
    public Response description() {
        return Response.ok(Resources.text("openapi.json"), MediaType.APPLICATION_JSON)
                .build();
    }
}
