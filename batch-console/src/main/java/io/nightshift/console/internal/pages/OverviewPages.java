package io.nightshift.console.internal.pages;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.console.internal.Arguments;
import io.nightshift.console.internal.Executions;
import io.nightshift.console.internal.Resources;
import io.nightshift.console.internal.Search;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.Firing;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pages that look across jobs, and the assets. */
public final class OverviewPages {
    private static final int MOST_LISTED = 50;
    private static final Duration RECENT = Duration.ofHours(24);

    private final ControlRoom room;
    private final Renderer views;

    public OverviewPages(ControlRoom room, Renderer views) {
        this.room = room;
        this.views = views;
    }

    @GET
    public Response overview(@Context UriInfo uri, @Context SecurityContext caller) {
        Page page = views.page(uri, caller);
        Instant since = page.now().minus(RECENT);
        return views.render(
                "overview",
                page,
                Map.of(
                        "unfinished",
                                room.explorer()
                                        .executions(ExecutionQuery.latest(MOST_LISTED)
                                                .where(new ExecutionQuery.Unfinished())),
                        "troubled",
                                Stream.concat(
                                                firings(Firing.State.REFUSED).stream()
                                                        .filter(firing ->
                                                                firing.dueAt().isAfter(since)),
                                                Stream.of(Firing.State.STARTED, Firing.State.WAITING)
                                                        .flatMap(state -> firings(state).stream())
                                                        .filter(Firing::late))
                                        .toList(),
                        "broken",
                                room.scheduler().schedules().stream()
                                        .filter(schedule -> schedule.problem() != null)
                                        .toList(),
                        "running", Executions.running(room.explorer()),
                        "waiting", firings(Firing.State.WAITING),
                        "coming",
                                room.scheduler().schedules().stream()
                                        .filter(schedule -> schedule.next() != null)
                                        .sorted(Comparator.comparing(schedule -> requireNonNull(schedule.next())))
                                        .toList(),
                        "night", NightChart.of(room.explorer(), since, page.now())));
    }

    private List<Firing> firings(Firing.State state) {
        return room.scheduler().firings(null, state, Long.MAX_VALUE, MOST_LISTED);
    }

    /** A night runs from the noon of its date to the next.  */
    @GET
    @Path("night")
    public Response night(
            @QueryParam("date") @Nullable String date, @Context UriInfo uri, @Context SecurityContext caller) {
        Page page = views.page(uri, caller);
        LocalDate day = date == null
                ? page.now().atZone(page.zone()).minusHours(12).toLocalDate()
                : Arguments.date("date", date);
        ZonedDateTime noon = day.atTime(LocalTime.NOON).atZone(page.zone());
        return views.render(
                "night",
                page,
                Map.of(
                        "day",
                        day,
                        "night",
                        NightChart.of(
                                room.explorer(),
                                noon.toInstant(),
                                noon.plusDays(1).toInstant())));
    }

    @GET
    @Path("schedules")
    public Response schedules(@Context UriInfo uri, @Context SecurityContext caller) {
        return schedules(views.page(uri, caller), uri);
    }

    private Response schedules(Page page, UriInfo uri) {
        var search = new Search(uri, room);
        return views.render(
                "schedules",
                page,
                Map.of(
                        "schedules",
                        room.scheduler().schedules(),
                        "firings",
                        search.firings(),
                        "chosen",
                        search.typed("schedule")));
    }

    @POST
    @Path("schedules/backfill")
    public Response backfill(
            @FormParam("schedule") @DefaultValue("") String schedule,
            @FormParam("from") @Nullable String from,
            @FormParam("to") @Nullable String to,
            @Context UriInfo uri,
            @Context SecurityContext caller) {
        Page page = views.page(uri, caller);
        try {
            room.scheduler().backfill(schedule, Arguments.date("from", from), Arguments.date("to", to));
            return Renderer.redirect(page.base() + "schedules?schedule=" + Page.encode(schedule))
                    .build();
        } catch (InvalidRequestException e) {
            return schedules(page.refused(e), uri);
        }
    }

    @GET
    @Path("assets/console.css")
    public Response styles() {
        return Response.ok(Renderer.STYLES, "text/css; charset=utf-8").build();
    }

    @GET
    @Path("assets/console.js")
    public Response script() {
        return Response.ok(Resources.text("console.js"), "text/javascript; charset=utf-8")
                .build();
    }
}
