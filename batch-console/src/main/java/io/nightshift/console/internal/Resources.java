package io.nightshift.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The files that the console's jar holds. */
public final class Resources {
    private Resources() {}

    public static String text(String name) {
        try (InputStream in =
                requireNonNull(Resources.class.getResourceAsStream("/io/nightshift/console/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
