package io.nightshift.console;

import io.nightshift.InvalidRequestException;
import io.nightshift.console.internal.RemoteControl;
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
import jakarta.ws.rs.core.Application;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The web pages, the REST API, the metrics and the health check, as one Jakarta REST application. */
public final class Console extends Application {
    /** The role that may do everything. */
    public static final String OPERATOR = "nightshift-operator";

    /** The role that may only look. */
    public static final String READER = "nightshift-reader";

    private final Set<Object> parts;

    /**
     * A console whose callers prove their role with a token.
     *
     * @param readToken null for no read-only role
     * @throws InvalidRequestException if the tokens are the same
     */
    public Console(ControlRoom room, String token, @Nullable String readToken) {
        var control = new RemoteControl(room);
        var views = new Renderer(room);
        var tokens = new Tokens(token, readToken);
        parts = Set.of(
                new TokenFilter(tokens),
                new SessionResource(tokens, views),
                new Guard(room.remoteAccess().hosts(), views),
                new QueryCheck(),
                new Errors(views),
                new JobsApi(control),
                new ExecutionsApi(control),
                new SchedulesApi(room),
                new ServiceResource(room),
                new OverviewPages(room, views),
                new JobPages(control, views),
                new RunPages(control, views));
    }

    @Override
    @SuppressWarnings("deprecation") // Its successor needs CDI to know the resources, and so would slow every start.
    public Set<Object> getSingletons() {
        return parts;
    }
}
