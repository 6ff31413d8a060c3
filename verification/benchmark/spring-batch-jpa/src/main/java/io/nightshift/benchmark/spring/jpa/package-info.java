/** What the Spring Batch peer gains when JPA is on its class path. */
@NullMarked
package io.nightshift.benchmark.spring.jpa;

import org.jspecify.annotations.NullMarked;
