/** What makes one SQLite file safe for many threads and processes. */
@NullMarked
package io.nightshift.persistence.internal.sqlite;

import org.jspecify.annotations.NullMarked;
