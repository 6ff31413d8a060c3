package io.nightshift.console.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.nightshift.NightshiftException;
import io.nightshift.console.Console;
import io.nightshift.console.internal.Refusal;
import io.nightshift.console.internal.Resources;
import io.nightshift.operations.ControlRoom;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** Turns a template and its model into an answer. */
public final class Renderer {
    static final String STYLES = Resources.text("console.css");

    private final ControlRoom room;
    private final boolean usesTokens;
    private final TemplateEngine templates = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Renderer.class.getClassLoader(), "io.nightshift.console.internal.templates");
    private final String policy =
            "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; style-src 'self' 'sha256-"
                    + sha256(STYLES) + "'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

    public Renderer(ControlRoom room, boolean usesTokens) {
        this.room = room;
        this.usesTokens = usesTokens;
    }

    /** Whether the console signs people in and out itself. In a server it does not. */
    public boolean usesTokens() {
        return usesTokens;
    }

    /** The path under which the console is served, ending in a slash. */
    public static String base(UriInfo uri) {
        return uri.getBaseUri().getRawPath().replaceFirst("/?$", "/");
    }

    public static Response.ResponseBuilder redirect(String path) {
        return Response.status(Response.Status.SEE_OTHER).header("Location", path);
    }

    /** Allows the console's own script and styles, and nothing that a job's text could bring in. */
    public String contentSecurityPolicy() {
        return policy;
    }

    Page page(UriInfo uri, SecurityContext caller) {
        return new Page(
                base(uri),
                caller.isUserInRole(Console.OPERATOR),
                usesTokens,
                room.operations().database(),
                room.clock().getZone(),
                room.clock().instant(),
                null);
    }

    Response render(String template, Page page, Map<String, ?> model) {
        NightshiftException problem = page.problem();
        var all = new HashMap<String, Object>(model);
        all.put("page", page);
        return html(problem == null ? Response.Status.OK : Refusal.statusOf(problem), template, all);
    }

    /** The stylesheet needs a token too, so the pages for those without one carry it inside. */
    public Response signIn(UriInfo uri, String destination, boolean failed) {
        return html(
                Response.Status.UNAUTHORIZED,
                "signIn",
                Map.of("base", base(uri), "styles", STYLES, "destination", destination, "failed", failed));
    }

    public Response bare(UriInfo uri, Response.StatusType status, String message) {
        return html(
                status,
                "error",
                Map.of("base", base(uri), "styles", STYLES, "title", status.getReasonPhrase(), "message", message));
    }

    private Response html(Response.StatusType status, String template, Map<String, Object> model) {
        var output = new StringOutput();
        templates.render(template + ".jte", model, output);
        return Response.status(status)
                .type("text/html; charset=utf-8")
                .entity(output.toString())
                .build();
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
