/** What the runtime offers to those who write reusable readers, writers and job definitions. */
@NullMarked
package io.nightshift.spi;

import org.jspecify.annotations.NullMarked;
