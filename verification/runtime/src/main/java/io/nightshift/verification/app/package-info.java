/** The application that the tests run in real processes. */
@NullMarked
package io.nightshift.verification.app;

import org.jspecify.annotations.NullMarked;
