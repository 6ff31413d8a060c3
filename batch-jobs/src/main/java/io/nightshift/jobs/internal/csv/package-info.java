/** CSV on FastCSV: records with their true lines, the layout of a file as people save it, and bounds for partitions. */
@NullMarked
package io.nightshift.jobs.internal.csv;

import org.jspecify.annotations.NullMarked;
