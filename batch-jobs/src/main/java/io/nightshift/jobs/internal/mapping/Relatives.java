package io.nightshift.jobs.internal.mapping;

import org.jspecify.annotations.Nullable;

/** All the files of a pattern. A decimal comma in one of them casts doubt on the {@code 1.500} of the others. */
public final class Relatives {
    private final Notation.Survey survey;
    private @Nullable Boolean commas;

    public Relatives(Notation.Survey survey) {
        this.survey = survey;
    }

    /** Reads them at most once. */
    synchronized boolean mayHaveDecimalCommas(Witnesses witnesses) {
        if (commas == null) {
            var evidence = new MarkEvidence(true);
            witnesses.call(survey, Converter.Kind::isNumber, (column, kind, text, sound) -> {
                evidence.add(column, kind, text, sound);
                return evidence.presumptionHolds();
            });
            commas = !evidence.presumptionHolds();
        }
        return commas;
    }
}
