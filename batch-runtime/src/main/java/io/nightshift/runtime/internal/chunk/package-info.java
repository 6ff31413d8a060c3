/** What stands between JBatch's chunk loop and the user's reader, processor and writer: checkpoints, counts, skip and retry. */
@NullMarked
package io.nightshift.runtime.internal.chunk;

import org.jspecify.annotations.NullMarked;
