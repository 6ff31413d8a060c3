/** The artifacts of the job {@code hello}. The ready-made readers, writers and tasklets are in the packages below. */
@NullMarked
package io.nightshift.jobs;

import org.jspecify.annotations.NullMarked;
