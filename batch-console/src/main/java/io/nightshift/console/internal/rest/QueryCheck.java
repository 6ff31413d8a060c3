package io.nightshift.console.internal.rest;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.spi.Names;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a query argument that a route under /api would ignore: a lost filter widens a search, or a purge. */
public final class QueryCheck implements ContainerRequestFilter {
    @Context
    private @Nullable ResourceInfo route;

    @Override
    public void filter(ContainerRequestContext request) {
        if (!request.getUriInfo().getPath().matches("/?api/.*")) {
            return;
        }
        Query declared = requireNonNull(route).getResourceMethod().getAnnotation(Query.class);
        List<String> known = declared == null ? List.of() : List.of(declared.value());
        for (String name : request.getUriInfo().getQueryParameters().keySet()) {
            if (!known.contains(name)) {
                throw new InvalidRequestException("This route takes no query argument '" + name + "'."
                        + (known.isEmpty() ? " A POST takes its values in a JSON body." : Names.hint(name, known)));
            }
        }
    }
}
