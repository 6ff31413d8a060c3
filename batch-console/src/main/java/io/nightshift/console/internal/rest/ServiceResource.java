package io.nightshift.console.internal.rest;

import io.nightshift.operations.ControlRoom;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Map;

/** What monitoring asks of the process. */
public final class ServiceResource {
    private final ControlRoom room;
    private final Metrics metrics;

    public ServiceResource(ControlRoom room) {
        this.room = room;
        this.metrics = new Metrics(room);
    }

    /** Needs no token, so it tells only whether the repository answers. */
    @GET
    @Path("health")
    public Response health() {
        try {
            room.monitor().log(0, 0, 1);
            return Json.ok(Map.of("status", "UP"));
        } catch (RuntimeException unreachable) {
            return Json.answer(Response.Status.SERVICE_UNAVAILABLE, Map.of("status", "DOWN"));
        }
    }

    @GET
    @Path("metrics")
    public Response metrics() {
        return Response.ok(metrics.scrape(), "text/plain; version=0.0.4; charset=utf-8")
                .build();
    }
}
