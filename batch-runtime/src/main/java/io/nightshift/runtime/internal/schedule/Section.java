package io.nightshift.runtime.internal.schedule;

import io.nightshift.InvalidRequestException;
import io.nightshift.parameter.ParameterType;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.spi.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The settings of one schedule or trigger. Notes which were asked for, so that a misspelt one is not passed over. */
final class Section {
    private final Settings settings;
    private final String prefix;
    private final String name;
    private final Set<String> asked = new TreeSet<>();

    private Section(Settings settings, String kind, String name) {
        this.settings = settings;
        this.prefix = kind + "." + name + ".";
        this.name = name;
    }

    /** Those of a kind, such as {@code schedule}, by name. */
    static List<Section> all(Settings settings, String kind) {
        return settings.keysAfter(kind + ".").stream()
                .map(key -> key.substring(0, key.indexOf('.')))
                .distinct()
                .map(name -> new Section(settings, kind, name))
                .toList();
    }

    String name() {
        return name;
    }

    boolean has(String key) {
        return find(key, text -> text).isPresent();
    }

    <T> Optional<T> find(String key, Function<String, T> parse) {
        asked.add(key);
        return settings.find(prefix + key, parse);
    }

    <T> T require(String key, Function<String, T> parse) {
        return find(key, parse).orElseThrow(() -> lacks("the setting '" + prefix + key + "'", List.of(key)));
    }

    /** The error for a missing setting, which names what may have been meant for it. */
    InvalidRequestException lacks(String what, List<String> keys) {
        List<String> unread = settings.keysAfter(prefix).stream()
                .filter(key -> !asked.contains(key))
                .toList();
        List<String> near = unread.stream()
                .filter(key -> Names.nearest(key, keys).isPresent())
                .toList();
        String suspects = (near.isEmpty() ? unread : near)
                .stream().map(key -> "'" + prefix + key + "'").collect(Collectors.joining(" or "));
        return wrong("needs " + what + "." + (suspects.isEmpty() ? "" : " Is " + suspects + " meant for it?"));
    }

    <E extends Enum<E>> E choice(String key, E otherwise) {
        return find(key, text -> constant(otherwise.getDeclaringClass(), text)).orElse(otherwise);
    }

    static <E extends Enum<E>> E constant(Class<E> type, String text) {
        List<String> words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        int index = words.indexOf(text.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new IllegalArgumentException(
                    "expected one of " + String.join(", ", words) + ", found \"" + text + "\"");
        }
        return type.getEnumConstants()[index];
    }

    boolean flag(String key) {
        return find(key, text -> Boolean.valueOf(ParameterType.BOOLEAN.canonical(text)))
                .orElse(false);
    }

    Map<String, Template> parameters() {
        var parameters = new TreeMap<String, Template>();
        settings.keysAfter(prefix + "parameter.")
                .forEach(key -> parameters.put(
                        key, find("parameter." + key, Template::new).orElse(new Template(""))));
        return parameters;
    }

    void refuseUnknown() {
        for (String key : settings.keysAfter(prefix)) {
            if (!asked.contains(key)) {
                throw wrong("has no setting '" + key + "'." + Names.hint(key, asked) + " A job's parameter is set as "
                        + prefix + "parameter.NAME.");
            }
        }
    }

    InvalidRequestException wrong(String problem) {
        return new InvalidRequestException("'" + prefix.substring(0, prefix.length() - 1) + "' " + problem);
    }
}
