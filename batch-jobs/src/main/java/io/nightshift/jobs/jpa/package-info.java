/** A reader and a writer for JPA entities. */
@CheckedProperties(PropertyValues.class)
@NullMarked
package io.nightshift.jobs.jpa;

import io.nightshift.jobs.internal.PropertyValues;
import io.nightshift.spi.CheckedProperties;
import org.jspecify.annotations.NullMarked;
