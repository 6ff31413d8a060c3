/** The one mapping and conversion layer: rows of named values, and their exact conversion to columns and Java types. */
@NullMarked
package io.nightshift.jobs.internal.mapping;

import org.jspecify.annotations.NullMarked;
