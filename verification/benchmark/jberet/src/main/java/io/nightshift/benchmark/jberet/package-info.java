/** The workloads on JBeret. It commits a chunk's data and its checkpoint apart. */
@NullMarked
package io.nightshift.benchmark.jberet;

import org.jspecify.annotations.NullMarked;
