/** Tasklets that handle files, call a bean's method, and run a command. */
@CheckedProperties(PropertyValues.class)
@NullMarked
package io.nightshift.jobs.tasklet;

import io.nightshift.jobs.internal.PropertyValues;
import io.nightshift.spi.CheckedProperties;
import org.jspecify.annotations.NullMarked;
