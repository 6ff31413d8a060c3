/** Declaring and reading job parameters. */
@NullMarked
package io.nightshift.parameter;

import org.jspecify.annotations.NullMarked;
