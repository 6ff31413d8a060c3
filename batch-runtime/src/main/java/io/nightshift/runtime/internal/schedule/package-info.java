/** Schedules and triggers record firings; the dispatcher runs them. All that processes share is in the repository. */
@NullMarked
package io.nightshift.runtime.internal.schedule;

import org.jspecify.annotations.NullMarked;
