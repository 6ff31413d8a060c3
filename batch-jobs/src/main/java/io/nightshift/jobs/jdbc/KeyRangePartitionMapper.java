package io.nightshift.jobs.jdbc;

import io.nightshift.jobs.internal.Plans;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.jobs.internal.sql.Dialect;
import io.nightshift.jobs.internal.sql.Selection;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Divides a table or query into ranges of its key's first column, with about as many values in each. In job XML:
 * {@code keyRangePartitionMapper}.
 *
 * <p>Each partition gets the properties {@code from} and {@code to}, both included, for a JDBC reader. A restart keeps
 * the ranges of the first run.
 */
public final class KeyRangePartitionMapper extends JdbcSource<KeyRangePartitionMapper> implements PartitionMapper {
    @Inject
    @BatchProperty
    String partitions = "4";

    @Inject
    @BatchProperty
    @Nullable
    String threads;

    /** For job XML. */
    public KeyRangePartitionMapper() {}

    /** Go on with {@link #table} or {@link #query}. There are fewer partitions if there are fewer values. */
    public static KeyRangePartitionMapper of(int partitions) {
        var mapper = new KeyRangePartitionMapper();
        mapper.partitions = String.valueOf(partitions);
        return mapper;
    }

    /** How many partitions run at once. Default: all. */
    public KeyRangePartitionMapper threads(int count) {
        threads = String.valueOf(count);
        return this;
    }

    @Override
    public PartitionPlan mapPartitions() throws SQLException {
        StepServices step = StepServices.current();
        int count = Settings.positive("partitions", partitions);
        try (Connection connection = step.readingDataSource(dataSource).getConnection()) {
            Selection rows = select(step, connection, null, null);
            String column = rows.firstKeyColumn();
            rows.prove(connection, rows.key().subList(0, 1), false);
            String before =
                    "select k, starts from (select k, b, b is distinct from lag(b) over w as starts, lead(b) over w as later"
                            + " from (select k, ntile(" + count + ") over (order by k) as b from (select distinct "
                            + column + " as k";
            String after = ") d) t window w as (order by k)) e where starts or b is distinct from later order by k";
            try (PreparedStatement statement = rows.prepare(connection, before, after, List.of());
                    ResultSet ends = statement.executeQuery()) {
                return Plans.of(
                        ranges(ends, rows.dialect()), threads == null ? count : Settings.positive("threads", threads));
            }
        }
    }

    private static List<Map<String, String>> ranges(ResultSet ends, Dialect dialect) throws SQLException {
        var ranges = new ArrayList<Map<String, String>>();
        Map<String, String> range = new HashMap<>();
        while (ends.next()) {
            String value = Values.text(dialect.key(ends, 1));
            // An empty property counts as unset, so no range may end at the empty string.
            if (ends.getBoolean(2) && !range.getOrDefault("to", "").isEmpty()) {
                ranges.add(range);
                range = new HashMap<>();
            }
            range.putIfAbsent("from", value);
            range.put("to", value);
        }
        ranges.add(range);
        return ranges;
    }
}
