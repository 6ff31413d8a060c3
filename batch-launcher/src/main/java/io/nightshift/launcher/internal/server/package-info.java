/** The listeners of {@code nightshift serve}. Both are on loopback only. */
@NullMarked
package io.nightshift.launcher.internal.server;

import org.jspecify.annotations.NullMarked;
