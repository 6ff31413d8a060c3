package io.nightshift.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.InvalidRequestException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows references to secrets, and takes their values out of text that is about to be stored or shown. Immutable. */
public final class Secrets {
    /** What stands in a secret's place. */
    public static final String MASK = "***";

    public static final Secrets NONE = new Secrets(null);

    /** A shorter value would be found by chance inside other words, so it is masked only where it stands alone. */
    private static final int DISTINCTIVE_LENGTH = 8;

    private static final String VARIABLE = "env:";
    private static final String FILE = "file:";
    private static final int MOST_REMEMBERED = 256;
    private static final Set<String> REMEMBERED = new LinkedHashSet<>();
    private static volatile Secrets ofProcess = NONE;

    private final @Nullable Pattern values;

    private Secrets(@Nullable Pattern values) {
        this.values = values;
    }

    /** Masks these values, also where they are encoded for a URL. */
    public static Secrets of(Collection<String> values) {
        if (values.isEmpty()) {
            return NONE;
        }
        String any = values.stream()
                .filter(value -> !value.isBlank())
                .flatMap(value -> Stream.of(value, URLEncoder.encode(value, UTF_8)))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(value -> value.length() >= DISTINCTIVE_LENGTH
                        ? Pattern.quote(value)
                        : "(?<![\\p{L}\\p{N}])" + Pattern.quote(value) + "(?![\\p{L}\\p{N}])")
                .collect(Collectors.joining("|"));
        return any.isEmpty() ? NONE : new Secrets(Pattern.compile(any));
    }

    /** The secret parameters that this process has lately been given, for a log handler or a terminal to mask. */
    public static Secrets ofProcess() {
        return ofProcess;
    }

    /** Adds a value to {@link #ofProcess}. */
    public static synchronized void remember(String value) {
        boolean known = REMEMBERED.remove(value);
        REMEMBERED.add(value);
        if (REMEMBERED.size() > MOST_REMEMBERED) {
            REMEMBERED.remove(REMEMBERED.iterator().next());
        }
        if (!known) {
            ofProcess = of(REMEMBERED);
        }
    }

    /** Whether the text names a secret, as {@code env:VARIABLE} or {@code file:PATH}, rather than being one. */
    public static boolean isReference(String text) {
        return text.startsWith(VARIABLE) || text.startsWith(FILE);
    }

    /**
     * What a {@link #isReference reference} refers to; a file's last line end is dropped. Other text stands for itself.
     *
     * @param subject what has this text, to begin an error message with
     * @throws InvalidRequestException if the variable is not set, or the file cannot be read
     */
    public static String follow(String subject, String text) {
        if (text.startsWith(VARIABLE)) {
            String variable = text.substring(VARIABLE.length());
            return Optional.ofNullable(System.getenv(variable))
                    .orElseThrow(() -> new InvalidRequestException(
                            subject + " refers to the variable " + variable + ", which is not set."));
        }
        try {
            return text.startsWith(FILE)
                    ? Files.readString(Path.of(text.substring(FILE.length()))).replaceFirst("\\R\\z", "")
                    : text;
        } catch (IOException e) {
            throw new InvalidRequestException(
                    subject + " refers to a file that cannot be read: "
                            + e.getClass().getSimpleName() + ": " + e.getMessage() + ".",
                    e);
        }
    }

    public String mask(String text) {
        return values == null ? text : values.matcher(text).replaceAll(MASK);
    }
}
