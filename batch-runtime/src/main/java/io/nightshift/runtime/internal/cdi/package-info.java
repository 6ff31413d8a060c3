/** What artifacts can inject, and the job and step scopes. */
@NullMarked
package io.nightshift.runtime.internal.cdi;

import org.jspecify.annotations.NullMarked;
