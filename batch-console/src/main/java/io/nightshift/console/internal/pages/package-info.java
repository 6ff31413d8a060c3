/** The web pages. Their templates are in {@code src/main/jte}, and escape all that they show. */
@NullMarked
package io.nightshift.console.internal.pages;

import org.jspecify.annotations.NullMarked;
