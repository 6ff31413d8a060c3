/** Runs jobs in JUnit 6 tests, on throwaway databases. */
@NullMarked
package io.nightshift.testkit;

import org.jspecify.annotations.NullMarked;
