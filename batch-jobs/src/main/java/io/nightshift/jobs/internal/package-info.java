/** Machinery that the ready-made artifacts share. Not part of the API. */
@NullMarked
package io.nightshift.jobs.internal;

import org.jspecify.annotations.NullMarked;
