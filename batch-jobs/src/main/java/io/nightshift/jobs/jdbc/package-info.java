/** Readers, writers and tasklets for PostgreSQL and SQLite, and a mapper that divides a table by key. */
@NullMarked
package io.nightshift.jobs.jdbc;

import org.jspecify.annotations.NullMarked;
