/** The application that the workers under test run. Its jobs' parameters say how they misbehave. */
@NullMarked
package io.nightshift.verification.workers.app;

import org.jspecify.annotations.NullMarked;
