package io.nightshift.operations;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings that govern remote callers.
 *
 * @param token may do everything; null if none is set
 * @param readToken may only look; null if none is set
 * @param hosts the names, other than loopback's, under which the server may be addressed
 * @param jobs those that remote callers may start although they take a path
 */
public record RemoteAccess(@Nullable String token, @Nullable String readToken, Set<String> hosts, Set<String> jobs) {
    public RemoteAccess {
        hosts = Set.copyOf(hosts);
        jobs = Set.copyOf(jobs);
    }

    @Override
    public String toString() {
        return "RemoteAccess[hosts=" + hosts + ", jobs=" + jobs + "]";
    }
}
