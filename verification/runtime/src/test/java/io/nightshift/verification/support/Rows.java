package io.nightshift.verification.support;

import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemWriter;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.chunk.AbstractItemReader;
import jakarta.batch.api.chunk.AbstractItemWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** Numbered items, and the artifacts that read and store them. */
public final class Rows {
    private Rows() {}

    /** What a test does with an item. */
    public interface Check {
        void accept(int item) throws Exception;
    }

    public static List<Integer> upTo(int last) {
        return between(1, last);
    }

    public static List<Integer> between(int first, int last) {
        return IntStream.rangeClosed(first, last).boxed().toList();
    }

    public static List<Integer> upToExcept(int last, Integer... missing) {
        return upTo(last).stream()
                .filter(item -> !List.of(missing).contains(item))
                .toList();
    }

    public static void insert(String table, long id) throws SQLException {
        insert(StepServices.current().dataSource(), table, List.of(id));
    }

    public static void insert(DataSource dataSource, String table, List<? extends Number> ids) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into " + table + " (id) values (?)")) {
            for (Number id : ids) {
                insert.setLong(1, id.longValue());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    /** Inserts all the items, and only then checks them, so that a failure leaves effects to undo. */
    public static ItemWriter<Integer> writer(Check afterInserting) {
        return items -> {
            insert(StepServices.current().dataSource(), "target", items);
            for (int item : items) {
                afterInserting.accept(item);
            }
        };
    }

    public static ItemWriter<Integer> writer() {
        return writer(item -> {});
    }

    public static jakarta.batch.api.chunk.ItemWriter plainWriter(Check afterInserting) {
        return new AbstractItemWriter() {
            @Override
            public void writeItems(List<Object> items) throws Exception {
                writer(afterInserting)
                        .write(items.stream().map(Integer.class::cast).toList());
            }
        };
    }

    /** Reads 1 to {@code last}, and has moved past an item by the time that the check fails it. */
    public static jakarta.batch.api.chunk.ItemReader plainReader(int last, Check check) {
        return new AbstractItemReader() {
            private int position;

            @Override
            public void open(Serializable checkpoint) {
                position = checkpoint == null ? 0 : (Integer) checkpoint;
            }

            @Override
            public Object readItem() throws Exception {
                if (position == last) {
                    return null;
                }
                check.accept(++position);
                return position;
            }

            @Override
            public Serializable checkpointInfo() {
                return position;
            }
        };
    }

    public static ItemProcessor<Integer, Integer> processor(Check check) {
        return item -> {
            check.accept(item);
            return item;
        };
    }

    /** Fails those items every time. */
    public static Check failing(Integer... bad) {
        return item -> {
            if (List.of(bad).contains(item)) {
                throw new IllegalArgumentException("bad item " + item);
            }
        };
    }

    /** Fails the item the first so many times. */
    public static Check failingTimes(int bad, int times) {
        var left = new AtomicInteger(times);
        return item -> {
            if (item == bad && left.getAndDecrement() > 0) {
                throw new IllegalArgumentException("flaky item " + item);
            }
        };
    }
}
