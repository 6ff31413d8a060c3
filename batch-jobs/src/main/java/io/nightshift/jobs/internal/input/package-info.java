/** What all file readers share: opening, decoding, positions, and the check that committed input is unchanged. */
@NullMarked
package io.nightshift.jobs.internal.input;

import org.jspecify.annotations.NullMarked;
