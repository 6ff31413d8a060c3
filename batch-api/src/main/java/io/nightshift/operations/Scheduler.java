package io.nightshift.operations;

import io.nightshift.InvalidRequestException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the schedules and triggers in the settings. Any number of processes may do so on one database; each firing runs
 * once. Thread-safe.
 *
 * <p>Every method throws {@link InvalidRequestException} if those settings are wrong.
 */
public interface Scheduler {
    /** Serves in the background until the runtime closes: fires, resumes, calls the webhook and purges. */
    void start();

    /** Does on this thread all that is due now. Does not wait for the jobs that it starts. */
    void runOnce();

    /** The schedules and triggers, by name. */
    List<Schedule> schedules();

    /**
     * One page of firings, the last recorded first.
     *
     * @param schedule null for those of every schedule and trigger
     * @param state null for any
     */
    List<Firing> firings(@Nullable String schedule, Firing.@Nullable State state, long beforeId, int limit);

    /** A schedule's recorded firings for these days in its zone, oldest first. Both days are included. */
    List<Firing> firings(String schedule, LocalDate from, LocalDate to);

    /** The times, up to now, at which a schedule fires on these days in its zone. Both days are included. */
    List<Instant> fireTimes(String schedule, LocalDate from, LocalDate to);

    /**
     * Queues a firing for each of the {@link #fireTimes} that has none, or whose firing was skipped or refused.
     *
     * @return the firings of all those times as they now stand, oldest first
     * @throws InvalidRequestException if there is no such time, as on days that are still to come
     */
    List<Firing> backfill(String schedule, LocalDate from, LocalDate to);

    /**
     * Starts and resumes the queued firings of one schedule as far as they may run now, and makes no new ones.
     *
     * @return those that are still waiting or running
     */
    List<Firing> dispatch(String schedule);
}
