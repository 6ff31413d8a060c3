package io.nightshift.console.internal.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.console.Console;
import jakarta.ws.rs.core.UriInfo;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The tokens and the browser sessions made from them.
 *
 * <p>A session is its expiry time, signed with the token. So it holds on every node, does not reveal the token, and ends
 * when the token is changed.
 */
public final class Tokens {
    private static final Duration SESSION = Duration.ofHours(12);
    private static final String ALGORITHM = "HmacSHA256";

    private final Map<String, String> byRole = new HashMap<>();

    public Tokens(String token, @Nullable String readToken) {
        if (token.isBlank() || token.equals(readToken)) {
            throw new InvalidRequestException("The setting 'token' must not be empty, nor the same as 'read-token'.");
        }
        byRole.put(Console.OPERATOR, token);
        if (readToken != null) {
            byRole.put(Console.READER, readToken);
        }
    }

    /** Browsers send a host's cookies to all its ports, so each server has a name of its own. */
    static String cookieName(UriInfo uri) {
        return "nightshift" + Math.max(0, uri.getBaseUri().getPort());
    }

    Optional<String> roleOfToken(String offered) {
        return byRole.keySet().stream()
                .filter(role -> same(offered, requireNonNull(byRole.get(role))))
                .findFirst();
    }

    String newSession(String role) {
        return session(role, Instant.now().plus(SESSION).getEpochSecond());
    }

    Optional<String> roleOfSession(String offered) {
        if (!offered.matches("\\d{1,12}\\..+")) {
            return Optional.empty();
        }
        long expiry = Long.parseLong(offered.substring(0, offered.indexOf('.')));
        return byRole.keySet().stream()
                .filter(role -> expiry > Instant.now().getEpochSecond() && same(offered, session(role, expiry)))
                .findFirst();
    }

    private String session(String role, long expiry) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(requireNonNull(byRole.get(role)).getBytes(UTF_8), ALGORITHM));
            return expiry + "."
                    + HexFormat.of().formatHex(mac.doFinal(Long.toString(expiry).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean same(String offered, String expected) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
