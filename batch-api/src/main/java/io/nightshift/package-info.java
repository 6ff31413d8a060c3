/** The exceptions that all of Nightshift shares. */
@NullMarked
package io.nightshift;

import org.jspecify.annotations.NullMarked;
