/** The launches workload on Nightshift. */
@NullMarked
package io.nightshift.benchmark.launches;

import org.jspecify.annotations.NullMarked;
