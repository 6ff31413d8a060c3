package io.nightshift.item;

import io.nightshift.NightshiftException;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validation;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks each item against its Bean Validation constraints. An invalid one is a {@linkplain BadItemException bad
 * item}, whose message lists every violation. Thread-safe.
 *
 * <p>The application supplies the Bean Validation API and a provider, such as Hibernate Validator with Expressly.
 *
 * @param <T> the items
 */
public class BeanValidatingItemProcessor<T> implements ItemProcessor<T, T> {

    private static @Nullable Validator defaultValidator;

    private final Validator validator;
    private final Class<?>[] groups;

    /** Uses the default provider and group. */
    public BeanValidatingItemProcessor() {
        this(defaultValidator());
    }

    /** Checks these groups, or the default group if none is given. */
    public BeanValidatingItemProcessor(Validator validator, Class<?>... groups) {
        this.validator = validator;
        this.groups = groups.clone();
    }

    /** A processor that counts invalid items as filtered. Unlike skipped items, they are not stored. */
    public ItemProcessor<T, T> filtering() {
        return item -> validator.validate(item, groups).isEmpty() ? item : null;
    }

    @Override
    public T process(T item) {
        Set<ConstraintViolation<T>> violations = validator.validate(item, groups);
        if (!violations.isEmpty()) {
            throw new BadItemException(violations.stream()
                    .map(BeanValidatingItemProcessor::describe)
                    .sorted()
                    .collect(Collectors.joining("; ")));
        }
        return item;
    }

    private static String describe(ConstraintViolation<?> violation) {
        String path = violation.getPropertyPath().toString();
        Object value = violation.getInvalidValue();
        return path.isEmpty()
                ? violation.getMessage()
                : "field '" + path + "': " + violation.getMessage() + ", found "
                        + (value == null ? "nothing" : "\"" + value + "\"");
    }

    /** A factory is costly to build, so all processors share one. */
    private static synchronized Validator defaultValidator() {
        if (defaultValidator == null) {
            try {
                defaultValidator = Validation.buildDefaultValidatorFactory().getValidator();
            } catch (ValidationException e) {
                throw new NightshiftException(
                        "Bean Validation cannot start. Add a provider to the application, such as"
                                + " org.hibernate.validator:hibernate-validator with org.glassfish.expressly:expressly. "
                                + e.getMessage(),
                        e);
            }
        }
        return defaultValidator;
    }
}
