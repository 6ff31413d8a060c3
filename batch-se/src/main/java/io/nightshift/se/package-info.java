/** Nightshift outside a server. */
@NullMarked
package io.nightshift.se;

import org.jspecify.annotations.NullMarked;
