/** Typed readers, processors and writers for chunk steps. Job XML names them like the standard's. */
@NullMarked
package io.nightshift.item;

import org.jspecify.annotations.NullMarked;
