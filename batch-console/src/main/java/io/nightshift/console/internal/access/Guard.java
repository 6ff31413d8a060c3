package io.nightshift.console.internal.access;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.console.Console;
import io.nightshift.console.internal.Refusal;
import io.nightshift.console.internal.pages.Renderer;
import jakarta.annotation.Priority;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Stands before every route, known or not. Roles go by the method, so a new route is guarded without a thought: any role
 * may read, and only an operator may change.
 */
@PreMatching
@Priority(Priorities.AUTHORIZATION)
public final class Guard implements ContainerRequestFilter, ContainerResponseFilter {
    private static final int LARGEST_BODY = 64 * 1024;
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    private final Set<String> hosts;
    private final Renderer views;

    /** @param hosts the names other than loopback's, each with its port if browsers give one */
    public Guard(Set<String> hosts, Renderer views) {
        this.hosts = hosts.stream().map(host -> host.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        this.views = views;
    }

    @Override
    public void filter(ContainerRequestContext request) throws IOException {
        String host = header(request, HttpHeaders.HOST);
        // Otherwise a web page could reach this server under a name of its own that it has pointed here.
        if (!LOOPBACK.contains(host.replaceFirst(":\\d+$", "")) && !hosts.contains(host)) {
            throw new Refusal(
                    Response.Status.FORBIDDEN,
                    "This server does not answer to that host name. Add the name to the setting 'hosts'.");
        }
        String path = request.getUriInfo().getPath(false).replaceFirst("^/", "");
        boolean reads = request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
        boolean open = reads ? path.equals("health") : views.usesTokens() && path.equals("login");
        boolean operator = request.getSecurityContext().isUserInRole(Console.OPERATOR);
        if (!open && !operator && !request.getSecurityContext().isUserInRole(Console.READER)) {
            throw views.usesTokens()
                    ? new Refusal(
                            Response.Status.UNAUTHORIZED, "Give a token, as the header 'Authorization: Bearer TOKEN'.")
                    : new Refusal(
                            Response.Status.FORBIDDEN,
                            "Sign in to the server with the role " + Console.OPERATOR + " or " + Console.READER + ".");
        }
        if (reads) {
            return;
        }
        if (!isOwnOrigin(request, host, open)) {
            throw new Refusal(Response.Status.FORBIDDEN, "The request did not come from this console's own pages.");
        }
        if (!open && !operator && !path.equals("logout")) {
            throw new Refusal(Response.Status.FORBIDDEN, "Your role is read-only.");
        }
        byte[] body = request.getEntityStream().readNBytes(LARGEST_BODY + 1);
        if (body.length > LARGEST_BODY) {
            throw new Refusal(
                    Response.Status.REQUEST_ENTITY_TOO_LARGE, "A request may hold at most " + LARGEST_BODY + " bytes.");
        }
        request.setEntityStream(new ByteArrayInputStream(body));
    }

    /** Browsers name the origin of every POST. A request that names none must carry its token itself, not in a cookie. */
    private boolean isOwnOrigin(ContainerRequestContext request, String host, boolean tokenInBody) {
        String origin = header(request, "Origin");
        if (origin.isEmpty()) {
            return tokenInBody || !header(request, HttpHeaders.AUTHORIZATION).isEmpty();
        }
        String authority = origin.replaceFirst("^https?://", "");
        return authority.equals(host) || hosts.contains(authority);
    }

    private static String header(ContainerRequestContext request, String name) {
        return requireNonNullElse(request.getHeaderString(name), "").toLowerCase(Locale.ROOT);
    }

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        MultivaluedMap<String, Object> headers = response.getHeaders();
        headers.putSingle("Content-Security-Policy", views.contentSecurityPolicy());
        headers.putSingle("X-Content-Type-Options", "nosniff");
        headers.putSingle("Referrer-Policy", "same-origin");
        headers.putSingle("Cross-Origin-Resource-Policy", "same-origin");
        headers.putSingle(HttpHeaders.CACHE_CONTROL, "no-store");
        if (response.getStatus() == Response.Status.UNAUTHORIZED.getStatusCode()) {
            headers.putSingle(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"Nightshift\"");
        }
    }
}
