package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A kind of input. The items' ids run from 1.
 *
 * @param size how many items make a small input
 * @param columns of a table for them
 * @param fields of a fixed-width file for them; null if they have line breaks
 */
record Shape(
        String name,
        int size,
        Class<?> type,
        String columns,
        @Nullable String fields,
        IntFunction<Object> item) {
    private static final int WIDTH = 200;

    static final Shape PLAIN = members("plain", 5000, 20, id -> "Member " + id);
    static final List<Shape> ALL = List.of(
            PLAIN,
            new Shape(
                    WIDTH + " columns",
                    200,
                    Map.class,
                    "id bigint primary key, " + each("c%d integer"),
                    "id:8, " + each("c%d:8"),
                    Shape::wide),
            members("10 kB of text", 100, 10_010, id -> "Some words to read. ".repeat(500) + id),
            members("heavy quoting", 3000, 0, id -> "\"a\",\"\"b\\;\n<c>&'d'\t".repeat(3) + id),
            members("Korean text", 3000, 50, id -> "서울특별시 종로구 세종대로에 사는 김민준과 이서연 " + id));

    List<Object> items(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(item).toList();
    }

    /** What is read must be the first {@code count} items, in order. */
    void verify(int count, List<?> read) {
        expect("items read", count, read.size());
        for (int id = 1; id <= count; id++) {
            expect("item", comparable(item.apply(id)), comparable(read.get(id - 1)));
        }
    }

    /** A map's values are text or numbers, depending on the format, and MongoDB has its own name for the id. */
    private static Object comparable(Object item) {
        return item instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .map(entry -> (entry.getKey() + "=" + entry.getValue()).replace("_id=", "id="))
                        .collect(toSet())
                : item;
    }

    private static Shape members(String name, int size, int width, IntFunction<String> text) {
        String fields = width == 0 ? null : "id:8, name:" + width + ", amount:12, joined:10";
        return new Shape(name, size, Member.class, Member.COLUMNS, fields, id -> Member.of(id, text.apply(id)));
    }

    private static String each(String format) {
        return IntStream.range(1, WIDTH).mapToObj(format::formatted).collect(joining(", "));
    }

    private static Object wide(int id) {
        var values = new LinkedHashMap<String, Integer>();
        values.put("id", id);
        IntStream.range(1, WIDTH).forEach(column -> values.put("c" + column, id * column));
        return values;
    }
}
