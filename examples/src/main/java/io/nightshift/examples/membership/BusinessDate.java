package io.nightshift.examples.membership;

import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import java.time.LocalDate;

/** The parameter that makes each night an instance of its own. */
final class BusinessDate {

    static final String NAME = "date";

    static final ParameterSpec PARAMETER = ParameterSpec.of(NAME, ParameterType.DATE)
            .required()
            .daily()
            .describedAs("The business day that is being closed");

    private BusinessDate() {}

    static LocalDate of(JobParameters parameters) {
        return parameters.getDate(NAME);
    }
}
