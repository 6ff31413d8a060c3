/** JSON Lines and JSON arrays. */
@NullMarked
package io.nightshift.jobs.internal.json;

import org.jspecify.annotations.NullMarked;
