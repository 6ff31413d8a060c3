/** What all file writers share: a spool that survives crashes and takeovers, and publishing it under its final names. */
@NullMarked
package io.nightshift.jobs.internal.output;

import org.jspecify.annotations.NullMarked;
