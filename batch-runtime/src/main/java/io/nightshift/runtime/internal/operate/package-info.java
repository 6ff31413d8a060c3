/** The operations that the command line, the console and JMX share. */
@NullMarked
package io.nightshift.runtime.internal.operate;

import org.jspecify.annotations.NullMarked;
