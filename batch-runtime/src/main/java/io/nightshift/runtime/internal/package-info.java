/** The runtime object that a boot module assembles, and what it asks of that module. */
@NullMarked
package io.nightshift.runtime.internal;

import org.jspecify.annotations.NullMarked;
