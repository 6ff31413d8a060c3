/** What the command line prints, for people and for programs. */
@NullMarked
package io.nightshift.launcher.internal.output;

import org.jspecify.annotations.NullMarked;
