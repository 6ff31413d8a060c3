package io.nightshift.job;

import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One way out of an element.
 *
 * @param pattern exit statuses, where {@code *} is any text and {@code ?} any character
 * @param target where {@code NEXT} goes, or where a restart after {@code STOP} begins
 */
record Transition(
        String pattern,
        Kind kind,
        @Nullable FlowElement target,
        @Nullable String exitStatus) {

    /** Exact patterns come first, then those that fix the most characters; {@code *} comes last. */
    static final Comparator<Transition> MOST_SPECIFIC_FIRST = Comparator.<Transition, Boolean>comparing(
                    transition -> transition.pattern.contains("*"))
            .thenComparingInt(
                    transition -> -transition.pattern.replaceAll("[*?]", "").length());

    enum Kind {
        NEXT,
        END,
        FAIL,
        STOP
    }

    boolean matches(String status) {
        return status.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
    }

    XmlElement toXml() {
        return XmlElement.of(kind.name().toLowerCase(Locale.ROOT))
                .with("on", Values.text(pattern))
                .with(kind == Kind.NEXT ? "to" : "restart", target == null ? null : target.name())
                .with("exit-status", exitStatus == null ? null : Values.text(exitStatus));
    }
}
