/** The workloads in plain Java, with no framework: what the database and the JVM alone cost. */
@NullMarked
package io.nightshift.benchmark.floor;

import org.jspecify.annotations.NullMarked;
