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
        database.execute("drop table if exists floor_checkpoint", "create table floor_checkpoint as select -1 items");
        var process = new ProcessBuilder(
                checkout.java(), "-jar", checkout.peerJar("floor").toString(), database.url());
        process.command().addAll(arguments);
        return process;
    }

    @Override
    public boolean recorded(Database database, int round) throws SQLException {
        return Long.parseLong(database.value("select items from floor_checkpoint")) >= 0;
    }
}
