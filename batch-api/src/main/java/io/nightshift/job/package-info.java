/** Jobs built in Java. */
@NullMarked
package io.nightshift.job;

import org.jspecify.annotations.NullMarked;
