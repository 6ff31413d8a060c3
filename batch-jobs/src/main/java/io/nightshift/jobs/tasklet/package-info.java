/** Tasklets that handle files, call a bean's method, and run a command. */
@NullMarked
package io.nightshift.jobs.tasklet;

import org.jspecify.annotations.NullMarked;
