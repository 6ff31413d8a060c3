/** The commands, each a thin face on the launcher, the explorer or the operations. */
@NullMarked
package io.nightshift.launcher.internal.command;

import org.jspecify.annotations.NullMarked;
