package io.nightshift.console.internal;

import io.nightshift.console.internal.access.Errors;
import io.nightshift.console.internal.access.Guard;
import io.nightshift.console.internal.access.SessionResource;
import io.nightshift.console.internal.access.TokenFilter;
import io.nightshift.console.internal.access.Tokens;
import io.nightshift.console.internal.pages.JobPages;
import io.nightshift.console.internal.pages.OverviewPages;
import io.nightshift.console.internal.pages.Renderer;
import io.nightshift.console.internal.pages.RunPages;
import io.nightshift.console.internal.rest.ExecutionsApi;
import io.nightshift.console.internal.rest.JobsApi;
import io.nightshift.console.internal.rest.QueryCheck;
import io.nightshift.console.internal.rest.SchedulesApi;
import io.nightshift.console.internal.rest.ServiceResource;
import io.nightshift.operations.ControlRoom;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the console's resources and filters together. */
public final class Assembly {
    private Assembly() {}

    /** Without tokens, a server's own security must give callers their roles. */
    public static Set<Object> of(ControlRoom room, @Nullable Tokens tokens) {
        var control = new RemoteControl(room);
        var views = new Renderer(room, tokens != null);
        var routes = new Routes(
                new JobsApi(control),
                new ExecutionsApi(control),
                new SchedulesApi(room),
                new JobPages(control, views),
                new RunPages(control, views),
                new OverviewPages(room, views),
                new ServiceResource(room),
                tokens == null ? null : new SessionResource(tokens, views));
        var all = new HashSet<>(List.of(
                new Root(routes), new Guard(room.remoteAccess().hosts(), views), new QueryCheck(), new Errors(views)));
        if (tokens != null) {
            all.add(new TokenFilter(tokens));
        }
        return Set.copyOf(all);
    }
}
