/** The console, REST, metrics and JMX: thin faces on a {@link io.nightshift.operations.ControlRoom}. */
@NullMarked
package io.nightshift.console;

import org.jspecify.annotations.NullMarked;
