package io.nightshift.console.internal.access;

import io.nightshift.console.internal.pages.Renderer;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.NewCookie;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Trades a token for a browser session, and ends one. */
public final class SessionResource {
    private final Tokens tokens;
    private final Renderer views;

    public SessionResource(Tokens tokens, Renderer views) {
        this.tokens = tokens;
        this.views = views;
    }

    @POST
    @Path("login")
    public Response login(
            @FormParam("token") @DefaultValue("") String token,
            @FormParam("to") @DefaultValue("") String to,
            @HeaderParam("Origin") @DefaultValue("") String origin,
            @Context UriInfo uri) {
        String destination = to.matches("/(?!/)[\\w./?=&%+:~*-]*") ? to : Renderer.base(uri);
        return tokens.roleOfToken(token.strip())
                .map(role -> Renderer.redirect(destination)
                        .cookie(cookie(uri)
                                .value(tokens.newSession(role))
                                .secure(origin.startsWith("https:"))
                                .build())
                        .build())
                .orElseGet(() -> views.signIn(uri, destination, true));
    }

    @POST
    @Path("logout")
    public Response logout(@Context UriInfo uri) {
        return Renderer.redirect(Renderer.base(uri))
                .cookie(cookie(uri).value("").maxAge(0).build())
                .build();
    }

    private static NewCookie.AbstractNewCookieBuilder<?> cookie(UriInfo uri) {
        return new NewCookie.Builder(Tokens.cookieName(uri))
                .path(Renderer.base(uri))
                .httpOnly(true)
                .sameSite(NewCookie.SameSite.STRICT);
    }
}
