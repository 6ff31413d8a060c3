/**
 * A reader and a writer for Jakarta Messaging queues. They need {@code org.apache.artemis:artemis-jakarta-client} on the
 * class path, or another provider's connection factory.
 */
@CheckedProperties(PropertyValues.class)
@NullMarked
package io.nightshift.jobs.messaging;

import io.nightshift.jobs.internal.PropertyValues;
import io.nightshift.spi.CheckedProperties;
import org.jspecify.annotations.NullMarked;
