/** A reader and a writer for MongoDB. They need {@code org.mongodb:mongodb-driver-sync} on the class path. */
@CheckedProperties(PropertyValues.class)
@NullMarked
package io.nightshift.jobs.mongo;

import io.nightshift.jobs.internal.PropertyValues;
import io.nightshift.spi.CheckedProperties;
import org.jspecify.annotations.NullMarked;
