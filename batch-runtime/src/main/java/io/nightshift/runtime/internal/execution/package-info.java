/** A live execution in this process: its threads, steps, contexts and counts. */
@NullMarked
package io.nightshift.runtime.internal.execution;

import org.jspecify.annotations.NullMarked;
