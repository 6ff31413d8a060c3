/** What an operator's tools do besides launching and exploring. */
@NullMarked
package io.nightshift.operations;

import org.jspecify.annotations.NullMarked;
