/** The JMX beans. */
@NullMarked
package io.nightshift.console.internal.jmx;

import org.jspecify.annotations.NullMarked;
