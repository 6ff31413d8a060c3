package io.nightshift.console.internal;

import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The console's one root resource.
 *
 * <p>A server adds each class with a {@code @Path} that it finds in a WAR to the user's own REST application, where no
 * guard of ours stands. So no other class here has one, and an instance that the server makes leads nowhere.
 */
@Path("/")
public class Root {
    private final @Nullable Routes routes;

    public Root() {
        this(null);
    }

    Root(@Nullable Routes routes) {
        this.routes = routes;
    }

    @Path("/")
    public Routes routes() {
        if (routes == null) {
            throw new NotFoundException();
        }
        return routes;
    }
}
