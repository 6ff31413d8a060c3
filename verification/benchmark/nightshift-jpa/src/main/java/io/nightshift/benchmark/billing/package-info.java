/** The entities workload on Nightshift. */
@NullMarked
package io.nightshift.benchmark.billing;

import org.jspecify.annotations.NullMarked;
