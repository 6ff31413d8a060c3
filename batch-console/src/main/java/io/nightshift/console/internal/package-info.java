/** What the remote faces share. Not an API. */
@NullMarked
package io.nightshift.console.internal;

import org.jspecify.annotations.NullMarked;
