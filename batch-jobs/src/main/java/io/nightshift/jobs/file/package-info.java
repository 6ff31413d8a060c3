/** Restartable readers and writers for CSV, fixed-width, JSON, XML and xlsx files, and mappers that divide files among partitions. */
@CheckedProperties(PropertyValues.class)
@NullMarked
package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.PropertyValues;
import io.nightshift.spi.CheckedProperties;
import org.jspecify.annotations.NullMarked;
