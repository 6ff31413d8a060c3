package io.nightshift.jobs.jdbc;

import io.nightshift.NightshiftException;
import io.nightshift.item.ItemStream;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.StepColumns;
import io.nightshift.jobs.internal.sql.Dialect;
import io.nightshift.jobs.internal.sql.Queries;
import io.nightshift.jobs.internal.sql.Table;
import io.nightshift.jobs.internal.sql.TableBinding;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the artifacts that fill a table share: which table, and how items match it.
 *
 * @param <A> the artifact itself, which each setter returns
 */
public abstract class TableTarget<A extends TableTarget<A>> implements ItemStream {
    @Inject
    @BatchProperty
    @Nullable
    String table;

    @Inject
    @BatchProperty(name = "data-source")
    @Nullable
    String dataSource;

    @Inject
    @BatchProperty
    String mode = "insert";

    @Inject
    @BatchProperty
    String create = "false";

    @Inject
    @BatchProperty(name = "ignore-columns")
    @Nullable
    String ignoreColumns;

    @Inject
    @BatchProperty
    String footnotes = "reject";

    TableTarget() {}

    /** The name of an extra data source. By default the table is in the job's database. */
    public A dataSource(String name) {
        dataSource = name;
        return self();
    }

    /** Makes a missing table, with a text column for each column of the step's reader. */
    public A createIfMissing() {
        create = "true";
        return self();
    }

    /** Values that are not to be stored. Any other value without a column is an error. */
    public A ignoreColumns(String... names) {
        ignoreColumns = String.join(",", names);
        return self();
    }

    /** Stores a row that has a sentence in its first cell and nothing else, rather than rejecting it. */
    public A keepFootnotes() {
        footnotes = "keep";
        return self();
    }

    final boolean upserts() {
        return Settings.isSecond("mode", mode, "insert", "upsert");
    }

    final Table findTable(StepServices step) throws Exception {
        String name = Settings.required("table", table);
        try (Connection connection = step.dataSource(dataSource).getConnection()) {
            boolean creates = Settings.flag("create", create);
            if (creates) {
                create(step, connection, name);
            }
            Table target = Table.require(connection, name, " To make it with text columns, give create=true.");
            List<String> names = Stream.concat(target.columnNames().stream(), Settings.list(ignoreColumns).stream())
                    .toList();
            StepColumns.expect(step, names);
            Optional<Header> header = StepColumns.declared(step).filter(found -> found.style() == Header.Style.NAMED);
            if (creates
                    && header.isPresent()
                    && header.get().names().stream().anyMatch(column -> Header.find(column, names) < 0)
                    && isEmpty(connection, target)) {
                throw new NightshiftException(
                        "Table '" + name + "' exists, with no rows and the columns " + target.columnNames() + ", but "
                                + header.get().source() + " has " + header.get().names()
                                + ". If an earlier import left the table, drop it, and this one will make it anew.");
            }
            return target;
        }
    }

    /** Makes a missing table. One that an earlier attempt made from the wrong names, and left empty, is made again. */
    private void create(StepServices step, Connection connection, String name) throws Exception {
        String key = "nightshift.created." + name.toLowerCase(Locale.ROOT);
        Dialect.of(connection).lockCreation(connection, name);
        Optional<Table> existing = Table.find(connection, name);
        if (existing.isPresent()
                && !(step.jobContext().getString(key, "").equals(definition(existing.get()))
                        && isEmpty(connection, existing.get()))) {
            return;
        } else if (upserts()) {
            throw new NightshiftException(
                    "There is no table '" + name
                            + "' with a key, and create=true would make one without the key that mode=upsert needs. Create it with a primary key.");
        }
        List<String> ignored = Settings.list(ignoreColumns);
        List<String> columns = StepColumns.of(step).map(Header::names).orElse(List.of()).stream()
                .filter(column -> Header.find(column, ignored) < 0)
                .toList();
        if (existing.isPresent() && !existing.get().columnNames().equals(columns)) {
            try (Statement statement = connection.createStatement()) {
                statement.executeUpdate("drop table " + existing.get().sqlName());
            }
        }
        Table.create(connection, name, columns);
        step.jobContext().put(key, definition(Table.require(connection, name, "")));
    }

    private static String definition(Table table) {
        return table.columns().stream()
                        .map(column -> column.name() + " " + column.type() + (column.required() ? " not null" : "")
                                + (column.hasDefault() ? " default" : ""))
                        .toList()
                + " " + table.keys();
    }

    private static boolean isEmpty(Connection connection, Table table) throws SQLException {
        return Queries.list(connection, "select 1 from " + table.sqlName() + " limit 1", row -> true)
                .isEmpty();
    }

    final TableBinding binding(Table target) {
        return new TableBinding(
                target,
                new TableBinding.Options(
                        Settings.list(ignoreColumns),
                        upserts(),
                        Settings.isSecond("footnotes", footnotes, "reject", "keep")));
    }

    @SuppressWarnings("unchecked") // Every subclass is its own A.
    final A self() {
        return (A) this;
    }
}
