/** Entities by key, through the standard's metamodel alone. */
@NullMarked
package io.nightshift.jobs.internal.jpa;

import org.jspecify.annotations.NullMarked;
