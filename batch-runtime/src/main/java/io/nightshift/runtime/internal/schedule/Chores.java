package io.nightshift.runtime.internal.schedule;

import io.nightshift.runtime.internal.Faults;
import io.nightshift.spi.Secrets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs recurring work so that one piece's failure stops no other, and is logged once rather than on every round. */
final class Chores {
    private static final System.Logger LOG = System.getLogger(Chores.class.getName());

    private final Secrets passwords;
    private final Map<String, String> problems = new ConcurrentHashMap<>();

    /** One piece of work. */
    interface Chore {
        void run() throws Exception;
    }

    Chores(Secrets passwords) {
        this.passwords = passwords;
    }

    void attempt(String name, Chore chore) {
        try {
            chore.run();
            problems.remove(name);
        } catch (Exception | Error e) {
            String problem = passwords.mask(Faults.describe(e));
            if (!problem.equals(problems.put(name, problem))) {
                LOG.log(System.Logger.Level.WARNING, name + ": " + problem);
            }
        }
    }

    /** Why its last attempt failed, or null. */
    @Nullable
    String problem(String name) {
        return problems.get(name);
    }
}
