package io.nightshift.console.internal.access;

import jakarta.annotation.Priority;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.Cookie;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.SecurityContext;
import java.security.Principal;
import java.util.Optional;

/** Gives a request the role of its bearer token or session, as a server's own security would. Refuses nothing. */
@PreMatching
@Priority(Priorities.AUTHENTICATION)
public final class TokenFilter implements ContainerRequestFilter {
    private static final String BEARER = "Bearer ";

    private final Tokens tokens;

    public TokenFilter(Tokens tokens) {
        this.tokens = tokens;
    }

    @Override
    public void filter(ContainerRequestContext request) {
        String authorization = request.getHeaderString(HttpHeaders.AUTHORIZATION);
        Optional<String> role = authorization != null
                        && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? tokens.roleOfToken(authorization.substring(BEARER.length()).strip())
                : Optional.ofNullable(request.getCookies().get(Tokens.cookieName(request.getUriInfo())))
                        .map(Cookie::getValue)
                        .flatMap(tokens::roleOfSession);
        role.map(Caller::new).ifPresent(request::setSecurityContext);
    }

    private record Caller(String role) implements SecurityContext {
        @Override
        public Principal getUserPrincipal() {
            return () -> role;
        }

        @Override
        public boolean isUserInRole(String wanted) {
            return role.equals(wanted);
        }

        @Override
        public boolean isSecure() {
            return false;
        }

        @Override
        public String getAuthenticationScheme() {
            return "Bearer";
        }
    }
}
