package io.nightshift.console;

import io.nightshift.InvalidRequestException;
import io.nightshift.console.internal.Assembly;
import io.nightshift.console.internal.access.Tokens;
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
        parts = Assembly.of(room, new Tokens(token, readToken));
    }

    @Override
    @SuppressWarnings("deprecation") // Its successor needs CDI to know the resources, and so would slow every start.
    public Set<Object> getSingletons() {
        return parts;
    }
}
