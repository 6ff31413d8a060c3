package io.nightshift.console.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.Firing;
import jakarta.batch.runtime.BatchStatus;
import jakarta.ws.rs.core.UriInfo;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Locale;

/** The search that a URL's query spells, for the pages and for REST. */
public record Search(UriInfo uri, ControlRoom room) {
    /** An argument as it was typed, or the empty string. */
    public String typed(String name) {
        return requireNonNullElse(uri.getQueryParameters().getFirst(name), "");
    }

    public Slice<ExecutionSummary> page() {
        return Slice.descending(
                uri,
                (before, limit) -> room.explorer().executions(query(before, limit)),
                ExecutionSummary::executionId);
    }

    public Slice<Firing> firings() {
        String schedule = Arguments.text("schedule", typed("schedule")).orElse(null);
        Firing.State state =
                Arguments.constant("state", typed("state"), Firing.State.class).orElse(null);
        return Slice.descending(
                uri, (before, limit) -> room.scheduler().firings(schedule, state, before, limit), Firing::id);
    }

    private ExecutionQuery query(long before, int limit) {
        ZoneId zone = room.clock().getZone();
        var conditions = new ArrayList<ExecutionQuery.Condition>();
        Arguments.time("since", typed("since"), zone)
                .map(ExecutionQuery.Since::new)
                .ifPresent(conditions::add);
        Arguments.time("until", typed("until"), zone)
                .map(ExecutionQuery.Until::new)
                .ifPresent(conditions::add);
        Arguments.number("instance", typed("instance"))
                .map(ExecutionQuery.OfInstance::new)
                .ifPresent(conditions::add);
        Arguments.text("parameter", typed("parameter")).map(Search::parameter).ifPresent(conditions::add);
        BatchStatus status = null;
        switch (typed("status").toLowerCase(Locale.ROOT)) {
            case "running" -> conditions.add(new ExecutionQuery.Running());
            case "unfinished" -> conditions.add(new ExecutionQuery.Unfinished());
            default ->
                status = Arguments.constant("status", typed("status"), BatchStatus.class)
                        .orElse(null);
        }
        return new ExecutionQuery(Arguments.text("job", typed("job")).orElse(null), status, before, limit, conditions);
    }

    private static ExecutionQuery.Parameter parameter(String text) {
        return text.matches("(?s)[\\w.-]+=.*")
                ? new ExecutionQuery.Parameter(
                        text.substring(0, text.indexOf('=')), text.substring(text.indexOf('=') + 1))
                : new ExecutionQuery.Parameter(null, text);
    }
}
