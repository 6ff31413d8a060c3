package io.nightshift.runtime.internal.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.OperatingStores;
import io.nightshift.persistence.internal.StoredFiring;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.spi.Durations;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fires when a query's condition comes to hold, or once for each row that a query ever returns. */
final class SqlSource implements Source {
    private static final String COLUMN = "column.";
    private static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(1);
    private static final int TIMEOUT_SECONDS = 30;
    private static final int MOST_ROWS = 10_000;
    private static final Pattern FALSE = Pattern.compile("(?i)|f|false|0+(\\.0*)?");

    private final Plan plan;
    private final Platform platform;
    private final boolean eachRow;
    private final String query;
    private final @Nullable String dataSource;
    private final Duration interval;
    private Set<String> firedRows = Set.of();
    private Instant nextLook = Instant.MIN;

    SqlSource(Section section, Plan plan, Platform platform) {
        this.plan = plan;
        this.platform = platform;
        this.eachRow = section.has("sql-rows");
        this.query = section.require(eachRow ? "sql-rows" : "sql", text -> text);
        this.interval = section.find("every", Durations::parse).orElse(DEFAULT_INTERVAL);
        this.dataSource = section.find("datasource", text -> text).orElse(null);
        if (dataSource != null) {
            platform.settings().extraDataSource(dataSource);
        }
    }

    @Override
    public Plan plan() {
        return plan;
    }

    @Override
    public String rule() {
        return (eachRow ? "for each new row of: " : "when this holds: ") + query;
    }

    @Override
    public boolean provides(String variable) {
        return variable.startsWith(COLUMN);
    }

    @Override
    public void look(OperatingStores stores, Instant now) throws SQLException {
        if (now.isBefore(nextLook)) {
            return;
        }
        if (eachRow) {
            fireNewRows(stores, now);
        } else {
            fireIfItHolds(stores, now);
        }
        nextLook = now.plus(interval);
    }

    private void fireNewRows(OperatingStores stores, Instant now) throws SQLException {
        List<Map<String, String>> rows = rows(MOST_ROWS + 1);
        if (rows.size() > MOST_ROWS) {
            throw new NightshiftException(
                    "The query returns more than " + MOST_ROWS + " rows. Leave out those that are done.");
        }
        var keys = new HashSet<String>();
        var firings = new ArrayList<StoredFiring.New>();
        for (Map<String, String> row : rows) {
            String key = "row "
                    + UUID.nameUUIDFromBytes(String.join("\0", row.values()).getBytes(UTF_8));
            if (keys.add(key) && !firedRows.contains(key)) {
                firings.add(plan.firing(key, now, row));
            }
        }
        stores.firings().add(firings);
        firedRows = keys;
    }

    /** The cursor counts the changes of the answer, so it is odd while the condition holds. */
    private void fireIfItHolds(OperatingStores stores, Instant now) throws SQLException {
        // Read before the query, so that an answer which another process has overtaken changes nothing.
        String cursor = "trigger " + plan.name() + " sql";
        long changes = Long.parseLong(stores.cursors().get(cursor, "0"));
        boolean held = changes % 2 == 1;
        boolean repeat = plan.again()
                && stores.firings().open().stream()
                        .noneMatch(open -> open.shown().schedule().equals(plan.name()));
        Optional<Map<String, String>> holds = rows(1).stream()
                .filter(row -> !FALSE.matcher(row.values().iterator().next()).matches())
                .findFirst();
        long next = changes + (holds.isPresent() != held ? 1 : held && repeat ? 2 : 0);
        if (next != changes) {
            holds.ifPresent(row -> stores.firings().add(List.of(plan.firing("change " + next, now, row))));
            stores.cursors().move(cursor, Long.toString(changes), Long.toString(next));
        }
    }

    /** Whatever the statement does is rolled back. */
    private List<Map<String, String>> rows(int most) throws SQLException {
        try (Connection connection = platform.plainDataSource(dataSource).getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            statement.setMaxRows(most);
            try (ResultSet result = statement.executeQuery(query)) {
                var rows = new ArrayList<Map<String, String>>();
                ResultSetMetaData columns = result.getMetaData();
                while (result.next()) {
                    var row = new LinkedHashMap<String, String>();
                    for (int column = 1; column <= columns.getColumnCount(); column++) {
                        row.put(
                                COLUMN + columns.getColumnLabel(column).toLowerCase(Locale.ROOT),
                                requireNonNullElse(result.getString(column), ""));
                    }
                    rows.add(row);
                }
                return rows;
            } finally {
                connection.rollback();
            }
        }
    }
}
