/** The job repository, one store per subject. Entities stay inside the package; callers see records. */
@NullMarked
package io.nightshift.persistence.internal;

import org.jspecify.annotations.NullMarked;
