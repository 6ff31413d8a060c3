/** Starting and resuming jobs. */
@NullMarked
package io.nightshift.launch;

import org.jspecify.annotations.NullMarked;
