/** Sheets of xlsx workbooks, streamed in constant memory: shared strings stay on disk, and written strings are inline. */
@NullMarked
package io.nightshift.jobs.internal.xlsx;

import org.jspecify.annotations.NullMarked;
