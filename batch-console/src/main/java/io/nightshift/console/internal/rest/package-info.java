/** The REST API, the metrics and the health check. {@code openapi.json} describes them. */
@NullMarked
package io.nightshift.console.internal.rest;

import org.jspecify.annotations.NullMarked;
