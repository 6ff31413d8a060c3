/** MongoDB: bound parameters, values, and reading by key. */
@NullMarked
package io.nightshift.jobs.internal.mongo;

import org.jspecify.annotations.NullMarked;
