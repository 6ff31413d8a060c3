/** Sends Hibernate's batches of one-row UPDATEs to PostgreSQL as a few many-row ones, with the same outcome. */
@NullMarked
package io.nightshift.se.internal.updates;

import org.jspecify.annotations.NullMarked;
