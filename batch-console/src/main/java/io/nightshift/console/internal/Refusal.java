package io.nightshift.console.internal;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import jakarta.ws.rs.core.Response;

/** A request that is turned down, with the HTTP status that says how. */
public final class Refusal extends NightshiftException {
    private final Response.Status status;

    public Refusal(Response.Status status, String message) {
        super(message);
        this.status = status;
    }

    /** The status for any failure that is meant for an operator. */
    public static Response.Status statusOf(NightshiftException failure) {
        if (failure instanceof Refusal refusal) {
            return refusal.status;
        }
        return failure instanceof InvalidRequestException
                ? Response.Status.BAD_REQUEST
                : Response.Status.SERVICE_UNAVAILABLE;
    }
}
