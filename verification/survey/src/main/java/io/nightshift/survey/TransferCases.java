package io.nightshift.survey;

import io.nightshift.launch.JobRequest;
import java.util.stream.Stream;

/** Each ready job exports each shape, and its sibling imports the file. */
final class TransferCases {
    private TransferCases() {}

    static Stream<Case> all() {
        return Shape.ALL.stream()
                .flatMap(shape -> Store.TRANSFERRED.keySet().stream()
                        .map(format -> new Case(
                                "Ready jobs",
                                format + ", " + shape.name(),
                                shape.size(),
                                trial -> roundTrip(trial, format, shape))));
    }

    static JobRequest exporting(Trial trial, String format) {
        return JobRequest.of("export-" + format).with("table", "item").with("output", Store.path(trial, format));
    }

    static JobRequest importing(Trial trial, String format) {
        return JobRequest.of("import-" + format).with("table", "item").with("input", Store.path(trial, format));
    }

    private static void roundTrip(Trial trial, String format, Shape shape) throws Exception {
        Store.TABLE.fill(trial, shape, shape.items(trial.size));
        trial.complete("export", exporting(trial, format));
        trial.execute("delete from item");
        trial.complete("import", importing(trial, format));
        shape.verify(trial.size, Store.TABLE.content(trial, shape));
    }
}
