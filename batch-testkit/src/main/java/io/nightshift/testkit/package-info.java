/** Runs jobs in JUnit 5 tests, on throwaway databases. */
@NullMarked
package io.nightshift.testkit;

import org.jspecify.annotations.NullMarked;
