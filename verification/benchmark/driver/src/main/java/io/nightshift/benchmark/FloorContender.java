package io.nightshift.benchmark;

import java.sql.SQLException;
import java.util.List;

/** Plain Java with no framework. */
record FloorContender(Checkout checkout, List<String> arguments) implements Contender {
    @Override
    public String name() {
        return "Floor";
    }

    @Override
    public ProcessBuilder process(Database database, int round) throws SQLException {
        database.execute(
                "create table if not exists floor_run (id serial primary key, items bigint, began timestamptz, ended timestamptz)");
        ProcessBuilder process = checkout.peer("floor", List.of(database.url()));
        process.command().addAll(arguments);
        return process;
    }

    @Override
    public String completedExecutions() {
        return "select text 'job', began, ended from floor_run where ended is not null";
    }
}
