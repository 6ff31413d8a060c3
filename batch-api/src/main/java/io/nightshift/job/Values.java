package io.nightshift.job;

import io.nightshift.InvalidRequestException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spells Java values as job XML attributes. */
final class Values {

    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}._-]*");
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");
    private static final Pattern PARAMETER = Pattern.compile("#\\{jobParameters\\['(.*)'\\]\\}");

    private Values() {}

    /** Text that substitution gives back as it is. */
    static String text(Object value) {
        String text = value.toString();
        Matcher illegal = NOT_XML.matcher(text);
        if (illegal.find()) {
            throw new InvalidRequestException("Job XML cannot hold the character U+%04X in \"%s\". Remove it."
                    .formatted(illegal.group().codePointAt(0), illegal.replaceAll("?")));
        }
        return text.replace("#{", "#{'#'}{");
    }

    static String parameter(String name) {
        return "#{jobParameters['" + name("parameter", name) + "']}";
    }

    static String partitionProperty(String name) {
        return "#{partitionPlan['" + name("partition property", name) + "']}";
    }

    /** The parameter that an attribute value stands for, if any. */
    static Stream<String> parameterIn(String value) {
        Matcher reference = PARAMETER.matcher(value);
        return reference.matches() ? Stream.of(reference.group(1)) : Stream.empty();
    }

    static String name(String kind, String name) {
        if (!NAME.matcher(name).matches()) {
            throw new InvalidRequestException("'" + name + "' cannot be the name of a " + kind
                    + ". Begin with a letter, and go on with letters, digits, '-', '_' and '.'.");
        }
        return name;
    }

    static String duration(Duration duration) {
        long millis = duration.toMillis();
        if (millis % 1000 != 0) {
            return millis + "ms";
        }
        return millis % 60_000 == 0 ? duration.toMinutes() + "m" : duration.toSeconds() + "s";
    }
}
