/** Tables on PostgreSQL and SQLite: their columns and keys, exact conversion, fast writing, and reading by key. */
@NullMarked
package io.nightshift.jobs.internal.sql;

import org.jspecify.annotations.NullMarked;
