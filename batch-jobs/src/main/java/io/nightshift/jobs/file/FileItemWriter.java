package io.nightshift.jobs.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemWriter;
import io.nightshift.jobs.internal.Failures;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.CsvLine;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Rows;
import io.nightshift.jobs.internal.mapping.StepColumns;
import io.nightshift.jobs.internal.output.Columns;
import io.nightshift.jobs.internal.output.Format;
import io.nightshift.jobs.internal.output.Pending;
import io.nightshift.jobs.internal.output.Spool;
import io.nightshift.jobs.internal.output.Target;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the file writers share. Each takes records, beans or maps, and packs a file whose name ends in {@code .gz}.
 *
 * <p>The output grows in a hidden directory beside its name, and appears under that name only when the step's last
 * chunk has committed. After any failure, crash or takeover it is byte for byte that of a clean run. Not thread-safe:
 * use one per step or partition.
 *
 * @param <T> the items
 * @param <W> the writer itself, which each setter returns
 */
public abstract class FileItemWriter<T, W extends FileItemWriter<T, W>> implements ItemWriter<T> {
    private static final int PIECE = 256 * 1024;

    @Inject
    @BatchProperty
    @Nullable
    String output;

    @Inject
    @BatchProperty
    String overwrite = "false";

    @Inject
    @BatchProperty
    @Nullable
    String columns;

    @Inject
    @BatchProperty(name = "rows-per-file")
    @Nullable
    String rowsPerFile;

    @Inject
    @BatchProperty(name = "partition-suffix")
    String partitionSuffix = "true";

    private final Rows rows = new Rows();

    private @Nullable Open open;
    private @Nullable Columns layout;
    private long writtenBy;
    private long length;
    private long fileStart;
    private long rowsInFile;
    private boolean complete;
    private boolean recorded;
    private boolean takesLines;

    private record Open(StepServices step, Target target, Spool spool, Format format, Pending pending, long perFile) {}

    FileItemWriter() {}

    /** Whether an existing file is replaced. By default it is refused. */
    public W overwrite(boolean replace) {
        overwrite = String.valueOf(replace);
        return self();
    }

    /** The values to write, in this order. By default those of the first item. */
    public W columns(String... names) {
        columns = String.join(",", names);
        return self();
    }

    /** Rolls over to a new file after so many items: {@code out.csv} becomes {@code out-00001.csv} and so on. */
    public W rowsPerFile(int count) {
        rowsPerFile = String.valueOf(count);
        return self();
    }

    /** Whether partition 2 writes {@code out-p2.csv}, as by default. Turn it off only if each has a name of its own. */
    public W partitionSuffix(boolean add) {
        partitionSuffix = String.valueOf(add);
        return self();
    }

    @Override
    public final void open(ExecutionContext checkpoint) throws IOException {
        StepServices step = StepServices.current();
        Target target = target(step);
        var spool = new Spool(target.output(), step.instanceId(), step.stepExecutionId());
        long perFile = rowsPerFile == null ? Long.MAX_VALUE : Settings.positive("rows-per-file", rowsPerFile);
        restore(checkpoint);
        open = new Open(step, target, spool, format(), new Pending(charset()), perFile);
        takesLines = columns == null && charset().equals(UTF_8);
        if (length > 0 && !checkpoint.getString("settings", "").equals(settings())) {
            throw new NightshiftException(target.output() + " was begun with other settings ("
                    + checkpoint.getString("settings", "") + "). Go on with those, or restart with --from and this"
                    + " step's name to write it again.");
        } else if (!complete) {
            target.checkFree();
            writing(() -> spool.open(writtenBy, length, checkpoint.getLong("checksum", 0)));
        }
    }

    @Override
    public final void write(List<? extends T> items) {
        Open now = requireNonNull(open);
        if (complete) {
            throw new NightshiftException(now.target().output() + " is complete, but the reader now has more items.");
        }
        undoLater(now);
        writing(() -> {
            try {
                for (T item : items) {
                    append(now, item);
                }
                flush(now);
            } finally {
                now.format().report(now.step());
            }
        });
    }

    @Override
    public final void finish() throws Exception {
        Open now = requireNonNull(open);
        if (!complete) {
            undoLater(now);
            if (layout == null) {
                layout = new Columns(
                        StepColumns.of(now.step()).map(Header::names).orElse(List.of()), false);
            }
            if (rowsInFile == 0) {
                now.format().begin(now.pending().text(), layout.header());
            }
            writing(() -> {
                endFile(now);
                now.spool().truncate(length);
            });
            complete = true;
            writtenBy = now.spool().attempt();
        }
        now.step()
                .afterCommit(() -> writing(() -> now.target()
                        .publish(now.spool(), writtenBy, now.format().packing(), now.step())));
    }

    @Override
    public final void update(ExecutionContext checkpoint) {
        Open now = requireNonNull(open);
        writing(now.spool()::force);
        if (!complete) {
            writing(() -> checkpoint.put("checksum", now.spool().checksum(length)));
        }
        if (!complete && !recorded) {
            now.step().afterCommit(() -> now.spool().deleteEarlier(null));
        }
        recorded = true;
        checkpoint.put("attempt", complete ? writtenBy : now.spool().attempt());
        checkpoint.put("length", length);
        checkpoint.put("file-start", fileStart);
        checkpoint.put("rows", rowsInFile);
        checkpoint.put("complete", complete);
        checkpoint.put("settings", settings());
        if (layout != null) {
            checkpoint.put("columns", String.join("\0", layout.header().names()));
        }
    }

    @Override
    public final void close() throws IOException {
        if (open != null && length == 0 && !complete && !recorded) {
            open.spool().deleteOwn();
        } else if (open != null) {
            open.spool().close();
        }
    }

    /** Makes the format from the settings. */
    abstract Format format();

    /** The settings on which the bytes depend. A restart refuses others. */
    abstract String formatSettings();

    Charset charset() {
        return UTF_8;
    }

    /** The columns, if the settings name them. */
    List<String> chosenColumns() {
        return Settings.list(columns);
    }

    final W writingTo(Path file) {
        output = file.toString();
        return self();
    }

    @SuppressWarnings("unchecked") // Every subclass is its own W.
    final W self() {
        return (W) this;
    }

    private String settings() {
        return "encoding=" + charset() + " rows-per-file=" + requireNonNullElse(rowsPerFile, "") + " "
                + formatSettings();
    }

    private Target target(StepServices step) {
        Path file = Path.of(Settings.required("output", output)).toAbsolutePath();
        if (step.partition().isPresent() && Settings.flag("partition-suffix", partitionSuffix)) {
            file = Target.suffixed(file, "-p" + step.partition().getAsInt());
        }
        return new Target(file, rowsPerFile != null, Settings.flag("overwrite", overwrite));
    }

    private void restore(ExecutionContext checkpoint) {
        writtenBy = checkpoint.getLong("attempt", 0);
        length = checkpoint.getLong("length", 0);
        fileStart = checkpoint.getLong("file-start", 0);
        rowsInFile = checkpoint.getLong("rows", 0);
        complete = checkpoint.get("complete", Boolean.class).orElse(false);
        recorded = false;
        List<String> chosen = chosenColumns();
        layout = checkpoint
                .get("columns", String.class)
                .map(names -> new Columns(List.of(names.split("\0", -1)), !chosen.isEmpty()))
                .orElse(chosen.isEmpty() ? null : new Columns(chosen, true));
    }

    private void undoLater(Open now) {
        now.pending().clear(length == fileStart);
        long[] before = {length, fileStart, rowsInFile};
        Columns layoutBefore = layout;
        now.step().onUndo(() -> {
            length = before[0];
            fileStart = before[1];
            rowsInFile = before[2];
            layout = layoutBefore;
            complete = false;
        });
    }

    private void append(Open now, Object item) throws IOException {
        StringBuilder text = now.pending().text();
        if (layout == null) {
            layout = new Columns(rows.of(item).header().names(), false);
        }
        if (rowsInFile == now.perFile()) {
            endFile(now);
        }
        if (rowsInFile == 0) {
            now.format().begin(text, layout.header());
        }
        if (item instanceof CsvLine line && takesLines && now.format().spells(line) && layout.matches(line.columns())) {
            now.pending().add(line.bytes());
        } else {
            Row row = rows.of(item);
            Row values = now.format().hasFixedColumns() || columns != null ? layout.arrange(row) : row;
            now.format()
                    .row(text, now.format().hasFixedColumns() ? layout.header() : values.header(), values, rowsInFile);
        }
        rowsInFile++;
        if (now.pending().size() >= PIECE) {
            flush(now);
        }
    }

    private void endFile(Open now) throws IOException {
        now.format().end(now.pending().text(), rowsInFile);
        flush(now);
        if (now.target().rolling()) {
            put(now, ByteBuffer.allocate(Long.BYTES).putLong(0, fileStart));
        }
        fileStart = length;
        rowsInFile = 0;
        now.pending().clear(true);
    }

    private void flush(Open now) throws IOException {
        put(now, now.pending().encoded());
        now.pending().clear(length == fileStart);
    }

    private void put(Open now, ByteBuffer bytes) throws IOException {
        int count = bytes.remaining();
        now.spool().write(length, bytes);
        length += count;
    }

    private interface FileWork {
        void run() throws IOException;
    }

    /** A full disk must never pass for a bad item. */
    private void writing(FileWork work) {
        try {
            work.run();
        } catch (IOException e) {
            throw new NightshiftException(
                    "Cannot write " + output + ": " + Failures.describe(e)
                            + ". Put that right, then run the same command again.",
                    e);
        }
    }
}
