/** Times whole processes that do the same work, and checks what each one did. */
@NullMarked
package io.nightshift.benchmark;

import org.jspecify.annotations.NullMarked;
