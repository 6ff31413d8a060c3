/** The command line's entry points. */
@NullMarked
package io.nightshift.launcher;

import org.jspecify.annotations.NullMarked;
