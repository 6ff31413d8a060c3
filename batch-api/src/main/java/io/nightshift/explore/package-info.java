/** Reading what the repository has recorded. */
@NullMarked
package io.nightshift.explore;

import org.jspecify.annotations.NullMarked;
