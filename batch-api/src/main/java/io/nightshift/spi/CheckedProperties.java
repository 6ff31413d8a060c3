package io.nightshift.spi;

import jakarta.batch.api.BatchProperty;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Optional;

/**
 * Says that an artifact, or each one in a package, takes only the properties of its {@link BatchProperty} fields. Job
 * XML that sets another is refused before the job starts.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface CheckedProperties {
    /** Checks the values. It needs a public constructor without arguments. */
    Class<? extends ValueCheck> value() default ValueCheck.class;

    /** Judges the values that job XML spells out. One that comes from an expression is left to the artifact. */
    interface ValueCheck {
        /** What is wrong with the value, in a sentence that names the property; empty if nothing is. */
        Optional<String> problem(String name, String value);
    }
}
