/** The services that JBatch calls, and the models and threads that it is given. */
@NullMarked
package io.nightshift.runtime.internal.jbatch;

import org.jspecify.annotations.NullMarked;
