package io.nightshift.runtime.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.persistence.internal.sqlite.SqliteUrls;
import io.nightshift.spi.Durations;
import io.nightshift.spi.Names;
import io.nightshift.spi.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one set of configuration keys. A properties file is overridden by the environment, then by system properties,
 * then by the caller's options. In the file, {@code %NAME.key} holds only under the profile NAME.
 */
public final class Settings {
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("db", "jdbc:sqlite:nightshift.db"),
            Map.entry("db.user", ""),
            Map.entry("db.password", ""),
            Map.entry("db.pool-size", "20"),
            Map.entry("broker", ""),
            Map.entry("broker.user", ""),
            Map.entry("broker.password", ""),
            Map.entry("lease", "30s"),
            Map.entry("reconnect", "60s"),
            Map.entry("shutdown-grace", "10m"),
            Map.entry("max-jobs", "64"),
            Map.entry("checkpoint.allow", ""),
            Map.entry("time-zone", ""),
            Map.entry("retention.age", ""),
            Map.entry("retention.count", ""),
            Map.entry("webhook", ""),
            Map.entry("token", ""),
            Map.entry("read-token", ""),
            Map.entry("hosts", ""),
            Map.entry("remote-jobs", ""));
    private static final Pattern EXTRA =
            Pattern.compile("datasource\\.([a-z0-9]+(?:-[a-z0-9]+)*)(\\.user|\\.password)?");

    /** The scheduler checks these further. */
    private static final String OPERATING = "(schedule|trigger)\\.[\\w-]+\\..+|job\\..+\\.(window|resources|workers)";

    private static final String FILE_NAME = "nightshift.properties";
    private static final String PROPERTY_PREFIX = "nightshift.";
    private static final String VARIABLE_PREFIX = "NIGHTSHIFT_";

    private final Map<String, String> values = new HashMap<>(DEFAULTS);
    private final Lazy<Secrets> passwords = new Lazy<>(this::findPasswords);

    /** Where a database is, and who connects. The password is resolved, so never show it. */
    public record Connect(String url, String user, String password) {
        /** The URL without its options, which may hold credentials. */
        public String shown() {
            return url.replaceFirst("[?;].*", "").replaceFirst("//[^/]*@", "//");
        }

        @Override
        public String toString() {
            return shown();
        }
    }

    private Settings() {}

    /**
     * Gathers and checks the settings.
     *
     * @param options may also hold {@code config}, the file, and {@code profile}
     * @throws InvalidRequestException naming the setting at fault
     */
    public static Settings load(Map<String, String> options, Map<String, String> environment, ClassLoader loader) {
        var overrides = new HashMap<String, String>();
        Predicate<String> recognised = key -> isKnown(key) || key.equals("config") || key.equals("profile");
        environment.forEach((variable, value) -> keyOf(variable)
                .filter(recognised)
                .filter(key -> !value.isEmpty())
                .ifPresent(key -> overrides.put(key, value)));
        for (String property : System.getProperties().stringPropertyNames()) {
            if (property.startsWith(PROPERTY_PREFIX) && recognised.test(property.substring(PROPERTY_PREFIX.length()))) {
                overrides.put(property.substring(PROPERTY_PREFIX.length()), System.getProperty(property));
            }
        }
        overrides.putAll(options);

        return of(overrides, loader);
    }

    /** As {@link #load}, from the options alone and the file that they may name. */
    public static Settings only(Map<String, String> options) {
        return of(new HashMap<>(options), null);
    }

    private static Settings of(Map<String, String> overrides, @Nullable ClassLoader defaultFile) {
        var settings = new Settings();
        String named = overrides.remove("config");
        String profile = overrides.remove("profile");
        if (named != null || defaultFile != null) {
            settings.readFile(named, profile, requireNonNullElse(defaultFile, ClassLoader.getPlatformClassLoader()));
        }
        overrides.forEach((key, value) -> settings.put(key, value, "Setting"));
        settings.check();
        return settings;
    }

    public Connect database() {
        return connect("db");
    }

    public SortedSet<String> extraDataSources() {
        return values.keySet().stream()
                .map(EXTRA::matcher)
                .filter(Matcher::matches)
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Connect extraDataSource(String name) {
        if (!values.containsKey("datasource." + name)) {
            throw new InvalidRequestException("There is no data source '" + name + "'."
                    + Names.hint(name, extraDataSources()) + " Set datasource." + name + " to its JDBC URL.");
        }
        return connect("datasource." + name);
    }

    /** The passwords of all the databases, also those inside their URLs. */
    public Secrets passwords() {
        return passwords.get();
    }

    private Secrets findPasswords() {
        Pattern inUrl = Pattern.compile("(?i)password=([^&;]+)");
        return Secrets.of(Stream.concat(
                        Stream.of(database()), extraDataSources().stream().map(this::extraDataSource))
                .flatMap(connect -> Stream.concat(
                        Stream.of(connect.password()),
                        inUrl.matcher(connect.url()).results().map(match -> match.group(1))))
                .toList());
    }

    public int poolSize() {
        return count("db.pool-size");
    }

    public int maxJobs() {
        return count("max-jobs");
    }

    public Duration lease() {
        return duration("lease");
    }

    /** How long the end of a step or job waits for a lost database. */
    public Duration reconnect() {
        return duration("reconnect");
    }

    /** How long closing waits for running jobs to stop. */
    public Duration shutdownGrace() {
        return duration("shutdown-grace");
    }

    /** Patterns of further classes that checkpoints may hold, separated by semicolons. */
    public String checkpointAllow() {
        return value("checkpoint.allow");
    }

    /** The zone of schedules, windows and the console. */
    public ZoneId zone() {
        return find("time-zone", Settings::zone).orElseGet(ZoneId::systemDefault);
    }

    /**
     * A setting that is there and not empty.
     *
     * @param parse throws {@link IllegalArgumentException} saying what it expected
     */
    public <T> Optional<T> find(String key, Function<String, T> parse) {
        try {
            return value(key).isEmpty() ? Optional.empty() : Optional.of(parse.apply(value(key)));
        } catch (IllegalArgumentException e) {
            throw new InvalidRequestException(
                    "Setting '" + key + "': " + Faults.sentence(String.valueOf(e.getMessage())), e);
        }
    }

    /** A setting that may be an {@code env:} or {@code file:} reference. */
    public Optional<String> findSecret(String key) {
        return Optional.of(secret(key).strip()).filter(value -> !value.isEmpty());
    }

    /** A setting that is a list, separated by commas. */
    public SortedSet<String> list(String key) {
        var items = new TreeSet<String>();
        for (String item : value(key).split(",", -1)) {
            items.add(item.strip());
        }
        items.remove("");
        return items;
    }

    /** The rest of each key that begins with the prefix, sorted. */
    public List<String> keysAfter(String prefix) {
        return values.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> key.substring(prefix.length()))
                .sorted()
                .toList();
    }

    public static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "expected a time zone such as Europe/London or UTC, found \"" + text + "\"", e);
        }
    }

    public static int wholeNumber(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("expected a whole number, found \"" + text + "\"");
        }
        return Integer.parseInt(text);
    }

    private static Optional<String> keyOf(String variable) {
        if (!variable.startsWith(VARIABLE_PREFIX)) {
            return Optional.empty();
        }
        String words = variable.substring(VARIABLE_PREFIX.length())
                .toLowerCase(Locale.ROOT)
                .replace('_', '-');
        return DEFAULTS.keySet().stream()
                .filter(key -> key.replace('.', '-').equals(words))
                .findFirst()
                .or(() -> Optional.of(
                        words.replaceFirst("^datasource-", "datasource.").replaceFirst("-(user|password)$", ".$1")));
    }

    private static boolean isKnown(String key) {
        return DEFAULTS.containsKey(key)
                || (key.startsWith("datasource.") && EXTRA.matcher(key).matches())
                || (key.indexOf('.') > 0 && key.matches(OPERATING));
    }

    private void put(String key, String value, String where) {
        if (!isKnown(key)) {
            throw new InvalidRequestException(where + " '" + key + "' is unknown."
                    + (key.startsWith("datasource")
                            ? " Write datasource.NAME, with a name of lower-case letters, digits and hyphens."
                            : key.matches("(schedule|trigger|job).*")
                                    ? " Write schedule.NAME.KEY, trigger.NAME.KEY, job.JOB.window, job.JOB.resources, job.JOB.workers or job.JOB.step.STEP.workers."
                                    : Names.hint(key, new TreeSet<>(DEFAULTS.keySet()))));
        }
        values.put(key, key.endsWith("password") ? value : value.strip());
    }

    private void readFile(@Nullable String named, @Nullable String profile, ClassLoader loader) {
        Path path = Path.of(requireNonNullElse(named, FILE_NAME));
        var file = new Properties();
        try (InputStream in = named != null || Files.exists(path)
                ? Files.newInputStream(path)
                : loader.getResourceAsStream(FILE_NAME)) {
            if (in != null) {
                file.load(new StringReader(UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(in.readAllBytes()))
                        .toString()
                        .replaceFirst("^\uFEFF", "")));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new InvalidRequestException(
                    "Cannot read the settings in " + path + ": "
                            + (e instanceof NoSuchFileException ? "there is no such file" : Faults.describe(e))
                            + ". Give a UTF-8 properties file.",
                    e);
        }
        var profiles = new TreeMap<String, Map<String, String>>();
        for (String key : file.stringPropertyNames()) {
            int dot = key.indexOf('.');
            if (key.startsWith("%") && dot > 0) {
                profiles.computeIfAbsent(key.substring(1, dot), name -> new HashMap<>())
                        .put(key.substring(dot + 1), file.getProperty(key));
            } else {
                put(key, file.getProperty(key), path + ": setting");
            }
        }
        if (profile != null) {
            Map<String, String> chosen = profiles.get(profile);
            if (chosen == null) {
                throw new InvalidRequestException(path + " has no profile '" + profile + "'."
                        + Names.hint(profile, profiles.keySet()) + " A profile's keys begin with %" + profile + ".");
            }
            chosen.forEach((key, value) -> put(key, value, path + ", profile " + profile + ": setting"));
        }
    }

    private void check() {
        poolSize();
        maxJobs();
        reconnect();
        shutdownGrace();
        if (lease().compareTo(Duration.ofSeconds(1)) < 0) {
            throw new InvalidRequestException(
                    "Setting 'lease': expected at least 1s, found \"" + value("lease") + "\".");
        }
        database();
        extraDataSources().forEach(this::extraDataSource);
    }

    private Connect connect(String key) {
        var connect = new Connect(secret(key), secret(key + ".user"), secret(key + ".password"));
        if (connect.url().startsWith(SqliteUrls.PREFIX)) {
            Path file = SqliteUrls.file(connect.url())
                    .orElseThrow(
                            () -> new InvalidRequestException(
                                    "Setting '" + key
                                            + "': a SQLite database in memory would forget what was done. Name a file, as in jdbc:sqlite:nightshift.db."));
            int options = connect.url().indexOf('?');
            return new Connect(
                    SqliteUrls.PREFIX + file + (options < 0 ? "" : connect.url().substring(options)), "", "");
        }
        if (!connect.url().startsWith(key.equals("db") ? "jdbc:postgresql:" : "jdbc:")) {
            throw new InvalidRequestException("Setting '" + key
                    + "': expected a JDBC URL such as jdbc:postgresql://localhost/batch or jdbc:sqlite:nightshift.db, found \""
                    + connect.shown() + "\".");
        }
        return connect;
    }

    private String secret(String key) {
        return Secrets.follow("Setting '" + key + "'", value(key));
    }

    private int count(String key) {
        if (!value(key).matches("[1-9]\\d{0,5}")) {
            throw new InvalidRequestException(
                    "Setting '" + key + "': expected a whole number from 1, found \"" + value(key) + "\".");
        }
        return Integer.parseInt(value(key));
    }

    private Duration duration(String key) {
        try {
            return Durations.parse(value(key));
        } catch (IllegalArgumentException e) {
            throw new InvalidRequestException("Setting '" + key + "': " + e.getMessage() + ".", e);
        }
    }

    private String value(String key) {
        return values.getOrDefault(key, "");
    }
}
