/** XML on StAX. */
@NullMarked
package io.nightshift.jobs.internal.xml;

import org.jspecify.annotations.NullMarked;
