package io.nightshift.parameter;

import io.nightshift.spi.Names;
import io.nightshift.spi.Secrets;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The declaration of one job parameter. Immutable.
 *
 * <p>In job XML it is a job property named {@code nightshift.parameter.NAME}, whose value is the type followed by
 * clauses: {@code integer; default=1000; min=1; help=Rows per transaction}. Write {@code \;} for a semicolon in a clause.
 */
public final class ParameterSpec {
    /** What a job property's name begins with when it declares a parameter. */
    public static final String PROPERTY_PREFIX = "nightshift.parameter.";

    private static final List<String> FLAGS =
            List.of("required", "identifying", "fixed", "daily", "ignore-case", "secret");
    private static final List<String> VALUED = List.of("default", "min", "max", "one-of", "pattern", "help");

    private final String name;
    private final ParameterType type;
    private final Map<String, String> clauses;

    private ParameterSpec(String name, ParameterType type, Map<String, String> clauses) {
        this.name = name;
        this.type = type;
        this.clauses = clauses;
    }

    /** An optional parameter that does not identify. */
    public static ParameterSpec of(String name, ParameterType type) {
        return new ParameterSpec(name, type, Map.of());
    }

    /**
     * Reads a declaration.
     *
     * @throws IllegalArgumentException saying what is wrong with it
     */
    public static ParameterSpec parse(String name, String declaration) {
        List<String> parts = Arrays.stream(declaration.split("(?<!\\\\);", -1))
                .map(part -> part.strip().replace("\\;", ";"))
                .toList();
        List<String> types = Arrays.stream(ParameterType.values())
                .map(ParameterType::keyword)
                .toList();
        if (!types.contains(parts.get(0))) {
            throw new IllegalArgumentException(
                    "unknown type '" + parts.get(0) + "'." + Names.hint(parts.get(0), types));
        }
        var spec = of(name, ParameterType.valueOf(parts.get(0).toUpperCase(Locale.ROOT)));
        for (String part : parts.subList(1, parts.size())) {
            String[] clause = part.split("=", 2);
            String key = clause[0].strip();
            if ((clause.length == 1 ? FLAGS : VALUED).contains(key)) {
                spec = spec.with(key, clause.length == 1 ? "" : clause[1].strip());
            } else if (!part.isEmpty()) {
                var known = Stream.concat(FLAGS.stream(), VALUED.stream().map(word -> word + "="))
                        .toList();
                throw new IllegalArgumentException("unknown clause '" + part + "'." + Names.hint(key, known));
            }
        }
        spec.defaultValue().ifPresent(spec::accept);
        return spec;
    }

    /** A launch without it is refused. */
    public ParameterSpec required() {
        return with("required", "");
    }

    /** Another value makes another instance. */
    public ParameterSpec identifying() {
        return with("identifying", "");
    }

    /** Once given, and once items are committed, a resume inherits the value and refuses another. */
    public ParameterSpec fixed() {
        return with("fixed", "");
    }

    /** An identifying date that a request for the next instance, when it gives none, advances by one day. */
    public ParameterSpec daily() {
        return with("daily", "");
    }

    /** Letter case makes no difference to the instance's identity. */
    public ParameterSpec ignoreCase() {
        return with("ignore-case", "");
    }

    /**
     * The value is never stored or shown. Given as {@code env:VARIABLE} or {@code file:PATH}, the reference is stored
     * and a restart follows it again; given outright, a restart needs it once more.
     */
    public ParameterSpec secret() {
        return with("secret", "");
    }

    public ParameterSpec defaultsTo(Object value) {
        return with("default", value.toString());
    }

    public ParameterSpec min(Number least) {
        return with("min", least.toString());
    }

    public ParameterSpec max(Number most) {
        return with("max", most.toString());
    }

    public ParameterSpec oneOf(String... choices) {
        return with("one-of", String.join("|", choices));
    }

    /** The whole value must match this regular expression. */
    public ParameterSpec matching(String regex) {
        return with("pattern", regex);
    }

    public ParameterSpec describedAs(String help) {
        return with("help", help);
    }

    public String name() {
        return name;
    }

    public ParameterType type() {
        return type;
    }

    public boolean isRequired() {
        return clauses.containsKey("required");
    }

    public boolean isIdentifying() {
        return clauses.containsKey("identifying") || isDaily();
    }

    public boolean isFixed() {
        return clauses.containsKey("fixed");
    }

    public boolean isDaily() {
        return clauses.containsKey("daily");
    }

    public boolean isSecret() {
        return clauses.containsKey("secret");
    }

    public Optional<String> defaultValue() {
        return Optional.ofNullable(clauses.get("default"));
    }

    /** The values allowed; empty if any is. */
    public List<String> choices() {
        String choices = clauses.get("one-of");
        return choices == null ? List.of() : List.of(choices.split("\\|", -1));
    }

    public String help() {
        return clauses.getOrDefault("help", "");
    }

    /**
     * Checks a value and returns its canonical text.
     *
     * @throws IllegalArgumentException saying what was expected
     */
    public String accept(String text) {
        if (!isSecret()) {
            return check(text);
        }
        try {
            return Secrets.isReference(text) ? text : check(text);
        } catch (IllegalArgumentException e) {
            // The cause quotes the value as well, so it is left behind.
            throw new IllegalArgumentException(String.valueOf(e.getMessage()).replace(", found \"" + text + "\"", ""));
        }
    }

    private String check(String text) {
        String value = type.canonical(text);
        String min = clauses.get("min");
        String max = clauses.get("max");
        String pattern = clauses.get("pattern");
        expect(!(isRequired() && value.isEmpty()), "a value", text);
        expect(min == null || new BigDecimal(value).compareTo(new BigDecimal(min)) >= 0, "at least " + min, text);
        expect(max == null || new BigDecimal(value).compareTo(new BigDecimal(max)) <= 0, "at most " + max, text);
        expect(pattern == null || value.matches(pattern), "a match for " + pattern, text);
        expect(choices().isEmpty() || choices().contains(value), "one of " + String.join(", ", choices()), text);
        return value;
    }

    /** The form of an accepted value that tells instances apart. */
    public String identity(String accepted) {
        return clauses.containsKey("ignore-case") ? accepted.toLowerCase(Locale.ROOT) : accepted;
    }

    /** The declaration as {@link #parse} reads it. */
    public String declaration() {
        var text = new StringJoiner("; ").add(type.keyword());
        clauses.forEach((key, value) -> text.add(FLAGS.contains(key) ? key : key + "=" + value.replace(";", "\\;")));
        return text.toString();
    }

    @Override
    public String toString() {
        return name + ": " + declaration();
    }

    private ParameterSpec with(String key, String value) {
        if (key.equals("min") || key.equals("max")) {
            if (type != ParameterType.INTEGER && type != ParameterType.DECIMAL) {
                throw new IllegalArgumentException("'" + key + "' needs the type integer or decimal");
            }
            ParameterType.DECIMAL.canonical(value);
        } else if (key.equals("daily") && type != ParameterType.DATE) {
            throw new IllegalArgumentException("'daily' needs the type date");
        }
        var all = new LinkedHashMap<>(clauses);
        all.put(key, key.equals("pattern") ? Pattern.compile(value).pattern() : value);
        return new ParameterSpec(name, type, all).storingNoSecret();
    }

    private ParameterSpec storingNoSecret() {
        if (isSecret() && (isIdentifying() || isFixed())) {
            throw new IllegalArgumentException("a secret is not stored, so it can neither identify nor be fixed");
        }
        if (isSecret() && !defaultValue().map(Secrets::isReference).orElse(true)) {
            throw new IllegalArgumentException(
                    "a job's XML is stored, so a secret's default must be env:VARIABLE or file:PATH");
        }
        return this;
    }

    private static void expect(boolean holds, String expectation, String text) {
        if (!holds) {
            throw new IllegalArgumentException("expected " + expectation + ", found \"" + text + "\"");
        }
    }
}
