/** The boot inside a Jakarta EE server. The server finds it by itself; an application calls none of it. */
@NullMarked
package io.nightshift.ee.internal;

import org.jspecify.annotations.NullMarked;
