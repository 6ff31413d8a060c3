package io.nightshift.testkit;

import java.util.List;

/**
 * Saves and restores a throwaway database under an idle runtime.
 *
 * <p>The repository's rows go back too, but its ids go on rising, so the runtime never sees one twice.
 */
interface Tables {

    /** The tables other than the repository's, as SQL names them. */
    List<String> ofApplication();

    /** Remembers the present content, in place of what was saved before. */
    void save();

    void restore();

    /** Leaves an empty repository and nothing else. */
    void wipe();
}
