/** Readers, writers and tasklets for PostgreSQL and SQLite, and a mapper that divides a table by key. */
@CheckedProperties(PropertyValues.class)
@NullMarked
package io.nightshift.jobs.jdbc;

import io.nightshift.jobs.internal.PropertyValues;
import io.nightshift.spi.CheckedProperties;
import org.jspecify.annotations.NullMarked;
