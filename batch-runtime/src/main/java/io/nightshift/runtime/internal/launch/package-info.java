/** Deciding whether and how a request runs, and the operator's other services. */
@NullMarked
package io.nightshift.runtime.internal.launch;

import org.jspecify.annotations.NullMarked;
