/** A reader and a writer for MongoDB. They need {@code org.mongodb:mongodb-driver-sync} on the class path. */
@NullMarked
package io.nightshift.jobs.mongo;

import org.jspecify.annotations.NullMarked;
