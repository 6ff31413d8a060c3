package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NameClassPair;
import javax.naming.NamingException;

/** The server's objects. Names under {@code java:comp} resolve only on a thread of the application. */
@SuppressWarnings("BanJNDI") // Every name is a constant or one of the WAR's own references.
final class Jndi {
    private Jndi() {}

    static <T> Optional<T> find(Class<T> type, String name) {
        try {
            return Optional.ofNullable(type.cast(InitialContext.doLookup(name)));
        } catch (NamingException absent) {
            return Optional.empty();
        }
    }

    /** The object under the first of the names that has one. */
    static <T> T require(Class<T> type, String... names) {
        return Stream.of(names)
                .flatMap(name -> find(type, name).stream())
                .findFirst()
                .orElseThrow(() -> new NightshiftException("The server has no " + type.getSimpleName() + " under "
                        + String.join(" or ", names) + ". Nightshift needs a Jakarta EE 10 or 11 server."));
    }

    static List<String> namesIn(String context) {
        try {
            return Collections.list(new InitialContext().list(context)).stream()
                    .map(NameClassPair::getName)
                    .map(name -> name.substring(name.lastIndexOf('/') + 1))
                    .toList();
        } catch (NamingException absent) {
            return List.of();
        }
    }
}
