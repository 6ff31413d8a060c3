/** Sends partitions and whole jobs to workers. The repository says who holds what; the broker tells workers where to look. */
@NullMarked
package io.nightshift.runtime.internal.remote;

import org.jspecify.annotations.NullMarked;
