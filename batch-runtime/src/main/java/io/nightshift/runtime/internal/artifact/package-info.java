/** Finding and making the artifacts that job XML names, and adapting them to JBatch. */
@NullMarked
package io.nightshift.runtime.internal.artifact;

import org.jspecify.annotations.NullMarked;
