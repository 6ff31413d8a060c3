/** Steps that do one task, in one transaction or several. */
@NullMarked
package io.nightshift.tasklet;

import org.jspecify.annotations.NullMarked;
