package io.nightshift.console.internal;

import io.nightshift.operations.ControlRoom;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The console in a WAR, where the server finds it. {@code web-fragment.xml} has the server ask callers who they are. */
@ApplicationPath("nightshift")
public class ServerConsole extends Application {
    private @Nullable Set<Object> parts;

    @Override
    @SuppressWarnings(
            "deprecation") // Its successor takes classes, which a server would also give to other applications.
    public synchronized Set<Object> getSingletons() {
        if (parts == null) {
            parts = Assembly.of(CDI.current().select(ControlRoom.class).get(), null);
        }
        return parts;
    }
}
