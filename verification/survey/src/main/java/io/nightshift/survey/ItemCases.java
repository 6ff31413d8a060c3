package io.nightshift.survey;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Each writer writes each shape, and its reader reads it back. */
final class ItemCases {
    private ItemCases() {}

    static Stream<Case> all() {
        return Shape.ALL.stream()
                .flatMap(shape -> Stream.of(Store.FILES, Store.TABLES, Store.SERVERS)
                        .flatMap(List::stream)
                        .filter(store -> store.takes().test(shape))
                        .map(store -> new Case(
                                "Items, " + shape.name(),
                                store.name(),
                                Store.SERVERS.contains(store) ? shape.size() / 5 : shape.size(),
                                trial -> roundTrip(trial, store, shape))));
    }

    private static void roundTrip(Trial trial, Store store, Shape shape) throws Exception {
        trial.complete(
                "write", store.writing(trial, shape, shape.items(trial.size)).build());
        var read = new ArrayList<Object>();
        trial.complete("read", store.reading(trial, shape, read).build());
        shape.verify(trial.size, read);
    }
}
