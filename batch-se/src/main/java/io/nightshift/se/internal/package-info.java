/** Boots Weld, Narayana, Agroal and Hibernate. */
@NullMarked
package io.nightshift.se.internal;

import org.jspecify.annotations.NullMarked;
