/** The night's work of a shop with members: statuses, rankings, purging and notices. Money is in whole cents. */
@NullMarked
package io.nightshift.examples.membership;

import org.jspecify.annotations.NullMarked;
