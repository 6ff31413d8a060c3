package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.item.BadItemException;
import io.nightshift.job.ChunkStepBuilder;
import io.nightshift.job.Step;
import io.nightshift.launch.JobRequest;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs in which every hundredth row, or every second, is skipped. */
final class BadRowCases {
    private static final Shape SHAPE = Shape.PLAIN;

    private BadRowCases() {}

    static Stream<Case> all() {
        return Stream.of(100, 2).flatMap(BadRowCases::cases);
    }

    private static Stream<Case> cases(int every) {
        String section = "Bad rows, " + 100 / every + "%";
        var cases = Stream.<Case>builder();
        Store.FILES.forEach(
                store -> cases.add(new Case(section, store.name(), 1000, trial -> read(trial, store, every))));
        for (Store store : Store.TABLES) {
            cases.add(new Case(section, store.name(), 200, trial -> write(trial, store, every)));
        }
        Map<String, IntFunction<Object>> faults = new TreeMap<>(Map.of(
                "bad number", BadRowCases::unreadable,
                "broken check", BadRowCases::refused,
                "repeated key", id -> SHAPE.item().apply(id - 1)));
        faults.forEach((name, fault) ->
                cases.add(new Case(section, "import-csv, " + name, 500, trial -> load(trial, every, fault))));
        return cases.build();
    }

    private static void read(Trial trial, Store store, int every) throws Exception {
        store.fill(trial, SHAPE, items(trial, every, BadRowCases::unreadable));
        var read = new ArrayList<Object>();
        verify(trial, every, trial.complete("read", skipping(store.reading(trial, SHAPE, read))), read);
    }

    private static void write(Trial trial, Store store, int every) throws Exception {
        Step step = skipping(store.writing(trial, SHAPE, items(trial, every, BadRowCases::refused)));
        verify(trial, every, trial.complete("write", step), store.content(trial, SHAPE));
    }

    private static void load(Trial trial, int every, IntFunction<Object> fault) throws Exception {
        Store.CSV.fill(trial, SHAPE, items(trial, every, fault));
        trial.createTable("item", SHAPE.columns());
        JobRequest request = TransferCases.importing(trial, "csv").with("skip-limit", trial.size);
        verify(trial, every, trial.complete("import", request), Store.TABLE.content(trial, SHAPE));
    }

    private static Step skipping(ChunkStepBuilder step) {
        return step.skip(BadItemException.class).skipLimit(Integer.MAX_VALUE).build();
    }

    private static void verify(Trial trial, int every, ExecutionSummary execution, List<Object> kept) {
        long rejects = trial.site.runtime().explorer().rejectCount(execution.executionId());
        expect("rejects", (long) trial.size / every, rejects);
        List<Object> good = IntStream.rangeClosed(1, trial.size)
                .filter(id -> id % every != 0)
                .mapToObj(SHAPE.item())
                .toList();
        expect("the good items alone are kept", true, good.equals(kept));
    }

    private static List<Object> items(Trial trial, int every, IntFunction<Object> fault) {
        return IntStream.rangeClosed(1, trial.size)
                .mapToObj(id -> (id % every == 0 ? fault : SHAPE.item()).apply(id))
                .toList();
    }

    private static Object unreadable(int id) {
        return Map.of("id", id, "name", "Unreadable", "amount", "12x", "joined", LocalDate.EPOCH);
    }

    private static Object refused(int id) {
        return new Member(id, "Refused", BigDecimal.valueOf(-1), LocalDate.EPOCH);
    }
}
