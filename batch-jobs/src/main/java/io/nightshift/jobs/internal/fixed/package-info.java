/** Fixed-width lines, measured in characters or in bytes. */
@NullMarked
package io.nightshift.jobs.internal.fixed;

import org.jspecify.annotations.NullMarked;
