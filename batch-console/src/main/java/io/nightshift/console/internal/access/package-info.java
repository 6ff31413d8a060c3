/** Who may ask what, and how a refusal is put. */
@NullMarked
package io.nightshift.console.internal.access;

import org.jspecify.annotations.NullMarked;
