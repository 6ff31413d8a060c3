package io.nightshift.parameter;

import java.util.List;

/** Checks parameters together before anything is stored. A job names one in its property {@code nightshift.validator}. */
@FunctionalInterface
public interface ParametersValidator {
    /** Returns the problems, each a sentence for the operator; none lets the launch go on. */
    List<String> validate(JobParameters parameters);
}
