package io.nightshift.jobs.internal.sql;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.input.Grid;
import io.nightshift.jobs.internal.mapping.Converter;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.PerHeader;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches the values of rows to the columns of a table, and converts them. */
public final class TableBinding {
    private static final int SENTENCE_WORDS = 8;

    /**
     * What the user says about rows that do not quite match.
     *
     * @param ignored names of values that are not to be stored
     * @param partial whether a value that a row leaves out must stay untouched, as in an upsert
     * @param keepFootnotes whether a row that looks like a footnote is a row like any other
     */
    public record Options(List<String> ignored, boolean partial, boolean keepFootnotes) {}

    /** {@code sources[i]} is the index of the value for column i, or -1 for null. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Plan(List<Column> columns, int[] sources, Converter[] converters, boolean mayHaveFootnotes) {}

    private final Table table;
    private final Options options;
    // Rows that bring their own names may each need a plan.
    private final Map<String, Integer> columnByName = new ConcurrentHashMap<>();
    private final PerHeader<Plan> plans = new PerHeader<>(this::plan);

    public TableBinding(Table table, Options options) {
        this.table = table;
        this.options = options;
    }

    /** Throws unless rows with this header can be stored. */
    public void check(Header header) {
        plans.get(header);
    }

    /**
     * The row's values as its columns take them.
     *
     * @throws BadItemException if a value does not fit its column
     */
    public TableRow convert(Row row) {
        Plan plan = plans.get(row.header());
        if (plan.mayHaveFootnotes() && row.origin() != null && isFootnote(row)) {
            throw new BadItemException("the row looks like a footnote, not data (footnotes=keep stores such rows): "
                    + Values.quoted(row.value(0)));
        }
        int[] sources = plan.sources();
        @Nullable Object[] values = new Object[sources.length];
        for (int i = 0; i < sources.length; i++) {
            Column column = plan.columns().get(i);
            values[i] = sources[i] < 0 ? null : row.convert(sources[i], column.name(), plan.converters()[i]);
            // A trigger may still fill it, except on SQLite, where a null key would get a number of its own.
            if (values[i] == null && column.required() && table.dialect() instanceof Sqlite) {
                throw new BadItemException("column '" + column.name() + "': expected a value, found none");
            }
        }
        return new TableRow(plan.columns(), values);
    }

    private Plan plan(Header header) {
        int[] sourceOf = header.style() == Header.Style.POSITIONAL ? byOrder(header) : byName(header);
        var columns = new ArrayList<Column>();
        var sources = new ArrayList<Integer>();
        for (int i = 0; i < sourceOf.length; i++) {
            Column column = table.columns().get(i);
            // Rows that leave out different values can share a statement if they give null instead.
            boolean nullWillDo = header.isSparse() && !options.partial() && !column.hasDefault();
            if (!column.generated() && (sourceOf[i] >= 0 || nullWillDo)) {
                columns.add(column);
                sources.add(sourceOf[i]);
            }
            if (sourceOf[i] >= 0) {
                header.notation().expect(header.names().get(sourceOf[i]), converter(column, header));
            }
        }
        if (columns.isEmpty()) {
            throw mismatch(header, "the input has no value for any column of table '" + table.name() + "'");
        }
        return new Plan(
                List.copyOf(columns),
                sources.stream().mapToInt(Integer::intValue).toArray(),
                columns.stream().map(column -> converter(column, header)).toArray(Converter[]::new),
                !options.keepFootnotes()
                        && !header.isSparse()
                        && columns.stream()
                                .anyMatch(column -> column.converter().kind().isNumber()));
    }

    private int[] byOrder(Header header) {
        int width = table.columns().size();
        if (header.size() != width && header.size() > 0) {
            throw new NightshiftException("The input has " + header.size() + " columns and table '" + table.name()
                    + "' has " + width + ". Name the input's, such as columns=id,name.");
        }
        return IntStream.range(0, width).map(i -> header.size() == 0 ? -1 : i).toArray();
    }

    private int[] byName(Header header) {
        List<String> names = table.columnNames();
        int[] sourceOf = new int[names.size()];
        Arrays.fill(sourceOf, -1);
        for (int source = 0; source < header.size(); source++) {
            String name = header.names().get(source);
            if (Header.find(name, options.ignored()) >= 0) {
                continue;
            }
            int column = columnByName.computeIfAbsent(name, unknown -> Header.find(name, names));
            if (column < 0) {
                columnByName.remove(name);
                boolean noneMatches = header.names().stream().allMatch(other -> Header.find(other, names) < 0);
                throw mismatch(
                        header,
                        "table '" + table.name() + "' has no column " + Values.quoted(name) + "."
                                + Names.hint(name, names)
                                + (noneMatches && !header.isSparse()
                                        ? " If these are not the names, give header-line=N, separator= or header=false"
                                        : " To leave it out, give ignore-columns=" + name));
            } else if (sourceOf[column] >= 0) {
                throw mismatch(
                        header,
                        "both '" + header.names().get(sourceOf[column]) + "' and '" + name + "' stand for column '"
                                + names.get(column) + "'. Rename one");
            }
            sourceOf[column] = source;
        }
        return sourceOf;
    }

    /** Where each row brings its own names, a wrong one is that row's fault. */
    private static NightshiftException mismatch(Header header, String problem) {
        return header.isSparse()
                ? new BadItemException(problem)
                : new NightshiftException("The columns of " + header.source() + " do not match: " + problem + ".");
    }

    private static Converter converter(Column column, Header header) {
        Converter plain = column.converter();
        return column.isJson() && header.style() == Header.Style.JSON
                ? new Converter(plain.kind(), (value, notation) -> plain.convert(Json.write(value), notation))
                : plain;
    }

    /** A sentence in the first cell, and nothing in the others. */
    private static boolean isFootnote(Row row) {
        return Grid.fillsOnlyFirstCell(row)
                && row.value(0) instanceof String text
                && (text.strip().split("\\s+", SENTENCE_WORDS).length == SENTENCE_WORDS
                        || text.matches("(?is)\\s*(?:(?:notes?|sources?):|\\*+ ).*"));
    }
}
