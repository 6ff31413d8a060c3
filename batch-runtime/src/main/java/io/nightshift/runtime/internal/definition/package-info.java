/** Job XML: finding, parsing, substituting and checking it. */
@NullMarked
package io.nightshift.runtime.internal.definition;

import org.jspecify.annotations.NullMarked;
