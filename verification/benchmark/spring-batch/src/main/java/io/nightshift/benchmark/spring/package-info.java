/** The workloads on Spring Boot and Spring Batch, with its JDBC repository. */
@NullMarked
package io.nightshift.benchmark.spring;

import org.jspecify.annotations.NullMarked;
