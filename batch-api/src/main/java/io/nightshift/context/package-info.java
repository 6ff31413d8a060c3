/** State that survives a restart, and CDI scopes that follow a job or a step. */
@NullMarked
package io.nightshift.context;

import org.jspecify.annotations.NullMarked;
