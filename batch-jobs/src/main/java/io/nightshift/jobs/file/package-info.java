/** Restartable readers and writers for CSV, fixed-width, JSON, XML and xlsx files, and mappers that divide files among partitions. */
@NullMarked
package io.nightshift.jobs.file;

import org.jspecify.annotations.NullMarked;
