/** A reader and a writer for JPA entities. */
@NullMarked
package io.nightshift.jobs.jpa;

import org.jspecify.annotations.NullMarked;
