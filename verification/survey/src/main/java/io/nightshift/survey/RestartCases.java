package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;

import io.nightshift.launch.JobRequest;
import jakarta.batch.runtime.BatchStatus;
import java.io.Writer;
import java.nio.file.Files;
import java.util.stream.Stream;

/** A ready job fails after nine tenths of its rows, and is run again for the rest. */
final class RestartCases {
    private static final String SECTION = "Restart at 90%";
    private static final String FIRST = "the first 90%";
    private static final String REST = "the restart";

    private RestartCases() {}

    static Stream<Case> all() {
        return Stream.of(
                new Case(SECTION, "import-jsonl", 10_000, trial -> load(trial, "jsonl", Store.JSON_LINES)),
                new Case(SECTION, "import-xlsx", 10_000, trial -> load(trial, "xlsx", Store.XLSX)),
                new Case(SECTION, "export-csv", 10_000, RestartCases::export),
                new Case(SECTION, "import-csv", 1_000_000, false, RestartCases::loadMillions));
    }

    private static void load(Trial trial, String format, Store store) throws Exception {
        store.fill(trial, Shape.PLAIN, Shape.PLAIN.items(trial.size));
        trial.createTable("item", Member.COLUMNS);
        loadTwice(trial, format);
        Shape.PLAIN.verify(trial.size, Store.TABLE.content(trial, Shape.PLAIN));
    }

    /** Two columns keep the load short. */
    private static void loadMillions(Trial trial) throws Exception {
        try (Writer file = Files.newBufferedWriter(Store.path(trial, "csv"))) {
            file.write("id,name\n");
            for (int id = 1; id <= trial.size; id++) {
                file.write(id + ",Member " + id + "\n");
            }
        }
        trial.createTable("item", "id bigint primary key, name text");
        loadTwice(trial, "csv");
        trial.expectNumber(trial.size, "select count(*) from item where name = 'Member ' || id");
    }

    private static void loadTwice(Trial trial, String format) throws Exception {
        trial.execute("insert into item (id) values (" + obstacle(trial) + ")");
        runTwice(trial, TransferCases.importing(trial, format), "delete from item where id = " + obstacle(trial));
    }

    private static void export(Trial trial) throws Exception {
        Store.TABLE.fill(trial, Shape.PLAIN, Shape.PLAIN.items(trial.size));
        trial.execute("update item set name = '김' where id = " + obstacle(trial));
        runTwice(
                trial,
                TransferCases.exporting(trial, "csv").with("encoding", "US-ASCII"),
                "update item set name = 'Member ' || id where id = " + obstacle(trial));
        Shape.PLAIN.verify(trial.size, Store.CSV.content(trial, Shape.PLAIN));
    }

    private static void runTwice(Trial trial, JobRequest request, String repair) throws Exception {
        trial.time(FIRST, () -> trial.run(request, BatchStatus.FAILED));
        trial.execute(repair);
        expect(
                "rows left",
                trial.size / 10L,
                trial.complete(REST, request).steps().getFirst().counts().written());
    }

    private static int obstacle(Trial trial) {
        return trial.size / 10 * 9 + 1;
    }
}
