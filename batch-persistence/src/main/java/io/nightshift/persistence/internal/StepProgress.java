package io.nightshift.persistence.internal;

import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of a step's row that each commit rewrites.
 *
 * @param share how much of the input is done, if known
 */
public record StepProgress(
        Tally tally, StepState state, @Nullable Double share, Map<String, Long> notes) implements Serializable {
    public StepProgress {
        notes = notes.isEmpty() ? Map.of() : new TreeMap<>(notes);
    }

    public static StepProgress from(StepState state) {
        return new StepProgress(Tally.ZERO, state, null, Map.of());
    }

    /** One note per line: the count, a space, the name. */
    @Nullable
    String notesText() {
        return notes.isEmpty()
                ? null
                : notes.entrySet().stream()
                        .map(note -> note.getValue() + " " + note.getKey().replaceAll("\\p{Cntrl}", " "))
                        .collect(Collectors.joining("\n"));
    }

    static Map<String, Long> parseNotes(@Nullable String text) {
        return text == null
                ? Map.of()
                : text.lines()
                        .map(line -> line.split(" ", 2))
                        .collect(Collectors.toMap(note -> note[1], note -> Long.valueOf(note[0]), Long::sum));
    }
}
