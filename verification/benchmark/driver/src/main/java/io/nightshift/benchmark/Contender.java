package io.nightshift.benchmark;

import java.sql.SQLException;

/** One program's way of doing a workload, with a database to itself. */
interface Contender {
    String name();

    /**
     * The process for one run.
     *
     * @param round from 1; 0 is the untimed run, in which it may create its tables and class-data archive
     */
    ProcessBuilder process(Database database, int round) throws SQLException;

    /** A query for the name, start and end of each execution that its own records show as completed. */
    String completedExecutions();
}
