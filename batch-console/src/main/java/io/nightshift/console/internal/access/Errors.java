package io.nightshift.console.internal.access;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.console.internal.Refusal;
import io.nightshift.console.internal.pages.Renderer;
import io.nightshift.console.internal.rest.Json;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers every failure: with JSON to programs, and with a page to people. Says nothing of the server's insides. */
public final class Errors implements ExceptionMapper<Exception> {
    private static final System.Logger LOG = System.getLogger(Errors.class.getName());

    private final Renderer views;

    @Context
    private @Nullable UriInfo request;

    public Errors(Renderer views) {
        this.views = views;
    }

    @Override
    public Response toResponse(Exception failure) {
        if (failure instanceof NightshiftException meant) {
            return answer(Refusal.statusOf(meant), String.valueOf(meant.getMessage()));
        }
        if (failure instanceof WebApplicationException http) {
            Response.StatusType status = http.getResponse().getStatusInfo();
            return answer(status, status.getReasonPhrase() + ".");
        }
        LOG.log(System.Logger.Level.WARNING, "A request failed", failure);
        return answer(Response.Status.INTERNAL_SERVER_ERROR, "The request failed. The server's log has the cause.");
    }

    private Response answer(Response.StatusType status, String message) {
        UriInfo uri = requireNonNull(request);
        if (uri.getPath().matches("(?s)/?(api|metrics|health)(/.*)?")) {
            return Json.answer(status, Map.of("error", message));
        }
        if (status == Response.Status.UNAUTHORIZED) {
            URI wanted = uri.getRequestUri();
            // A form's address cannot be gone back to, but the page that it was on can.
            String page = wanted.getRawPath().replaceFirst("/(start|stop|restart|abandon|backfill|logout|login)$", "");
            return views.signIn(uri, page + (wanted.getRawQuery() == null ? "" : "?" + wanted.getRawQuery()), false);
        }
        return views.bare(uri, status, message);
    }
}
