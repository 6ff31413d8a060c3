package io.nightshift.survey;

import java.util.stream.Stream;

/** Each command, REST route and console page, on a history of N step executions. They share it, as it takes long to make. */
final class HistoryCases {
    private HistoryCases() {}

    static Stream<Case> all() {
        return Stream.of(new Case("Commands, REST and console", "history", 100_000, false, HistoryCases::use));
    }

    private static void use(Trial trial) throws Exception {
        History history = History.seed(trial);
        var commands = new Commands(history);
        commands.timeAlone();
        try (Child server = history.start("serve --port 0 --json --app APP")) {
            var routes = new Routes(history, trial.time("`serve`, until ready", () -> server.says("}")));
            routes.timeReads();
            routes.timeChanges();
            commands.timeSteering(routes);
            routes.timePurge();
        }
        commands.timePurge();
    }
}
