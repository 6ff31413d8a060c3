/** Times every feature at a size and at ten times that size, to show what is out of proportion. */
@NullMarked
package io.nightshift.survey;

import org.jspecify.annotations.NullMarked;
