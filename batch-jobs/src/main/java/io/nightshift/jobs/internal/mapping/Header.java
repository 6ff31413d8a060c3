package io.nightshift.jobs.internal.mapping;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The names of a row's values, and how its source spells them. Rows of one shape share one header. */
public final class Header {
    /** What a source's names are worth. */
    public enum Style {
        /** Every row has these names. */
        NAMED,
        /** The source has no names: values match their targets by order. */
        POSITIONAL,
        /** Each row brings its own names, and may leave some out. */
        SPARSE,
        /** As {@link #SPARSE}, and a text is a JSON string rather than the source of a JSON value. */
        JSON
    }

    // Not such as # or %, which tell one column from another.
    private static final String PUNCTUATION = "_-.,:/()'\u2019";

    private final List<String> names;
    private final Style style;
    private final Notation notation;
    private final String source;
    private final Map<String, Integer> indexes = new HashMap<>();

    /** For values that come from Java or a database. */
    public Header(List<String> names) {
        this(names, Style.NAMED, Notation.standard());
    }

    /** @throws IllegalArgumentException if a name occurs twice */
    public Header(List<String> names, Style style, Notation notation) {
        this(names, style, notation, "the input");
    }

    /** As above, with where the names stand, such as {@code members.csv line 1}. */
    public Header(List<String> names, Style style, Notation notation, String source) {
        this.source = source;
        this.names = List.copyOf(names);
        this.style = style;
        this.notation = notation;
        for (String name : names) {
            if (indexes.put(name, indexes.size()) != null) {
                throw new IllegalArgumentException("two columns are named '" + name + "'");
            }
        }
    }

    /** The form in which {@code First Name}, {@code first_name} and {@code firstName} are equal. */
    public static String loose(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        var letters = new StringBuilder(plain.length());
        for (int i = 0; i < plain.length(); i++) {
            char c = plain.charAt(i);
            if (!Character.isWhitespace(c) && PUNCTUATION.indexOf(c) < 0) {
                letters.append(c);
            }
        }
        return letters.toString();
    }

    /** The index of the candidate with exactly this name, or else of the only one that is loosely equal, or -1. */
    public static int find(String name, List<String> candidates) {
        int exact = candidates.indexOf(name);
        if (exact >= 0 || candidates.isEmpty()) {
            return exact;
        }
        String wanted = loose(name);
        int[] matches = IntStream.range(0, candidates.size())
                .filter(i -> loose(candidates.get(i)).equals(wanted))
                .toArray();
        return matches.length == 1 ? matches[0] : -1;
    }

    public List<String> names() {
        return names;
    }

    public int size() {
        return names.size();
    }

    public Style style() {
        return style;
    }

    public String source() {
        return source;
    }

    public boolean isSparse() {
        return style == Style.SPARSE || style == Style.JSON;
    }

    public Notation notation() {
        return notation;
    }

    /** -1 if there is no such name. */
    public int indexOf(@Nullable Object name) {
        return indexes.getOrDefault(name, -1);
    }

    /** This header if it has these names, or else one of the same source that has. */
    public Header with(List<String> otherNames) {
        return names.equals(otherNames) ? this : new Header(otherNames, style, notation, source);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Header that
                && style == that.style
                && notation == that.notation
                && names.equals(that.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }
}
