package io.nightshift.operations;

import io.nightshift.InvalidRequestException;
import java.util.List;

/** What an operator needs to see beyond the explorer's summaries. Thread-safe. */
public interface Monitor {
    /** How each deployed job stands, by name. */
    List<JobStatistics> statistics();

    /**
     * The flow that an execution's instance last ran.
     *
     * @throws InvalidRequestException if there is no such execution
     */
    JobFlow flow(long executionId);

    /**
     * One page of what was logged on an execution's threads, oldest first.
     *
     * @param afterId 0 for the first page, then the id of the last line seen
     */
    List<LogLine> log(long executionId, long afterId, int limit);
}
