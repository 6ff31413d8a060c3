package io.nightshift.jobs.jdbc;

import io.nightshift.NightshiftException;
import io.nightshift.item.ItemStream;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.StepColumns;
import io.nightshift.jobs.internal.sql.Table;
import io.nightshift.jobs.internal.sql.TableBinding;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.util.List;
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
            if (Settings.flag("create", create) && Table.find(connection, name).isEmpty()) {
                if (upserts()) {
                    throw new NightshiftException("There is no table '" + name + "', and create=true would make one"
                            + " without the key that mode=upsert needs. Create it with a primary key.");
                }
                List<String> ignored = Settings.list(ignoreColumns);
                List<String> columns = StepColumns.of(step).map(Header::names).orElse(List.of()).stream()
                        .filter(column -> Header.find(column, ignored) < 0)
                        .toList();
                Table.create(connection, name, columns);
            }
            return Table.require(connection, name, " To make it with text columns, give create=true.");
        }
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
