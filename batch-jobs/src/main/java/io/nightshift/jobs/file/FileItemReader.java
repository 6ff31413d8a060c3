package io.nightshift.jobs.file;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.jobs.internal.Failures;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.FileCursor;
import io.nightshift.jobs.internal.input.FinishedFiles;
import io.nightshift.jobs.internal.input.Globs;
import io.nightshift.jobs.internal.input.Grid;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.Mark;
import io.nightshift.jobs.internal.input.Records;
import io.nightshift.jobs.internal.input.Totals;
import io.nightshift.jobs.internal.mapping.Mapping;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.jobs.internal.mapping.Relatives;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.StepColumns;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.InputFingerprint;
import io.nightshift.spi.ItemOrigin;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the file readers share. Each streams a file, or the files that match a glob in the order of their names, and
 * unpacks those whose names end in {@code .gz}.
 *
 * <p>The checkpoint holds a position and a digest of all before it. A restart refuses to go on if that part has
 * changed, and accepts any change after it. Not thread-safe: use one per step or partition.
 *
 * @param <T> the items: records, beans or maps
 * @param <R> the reader itself, which each setter returns
 */
public abstract class FileItemReader<T, R extends FileItemReader<T, R>> implements ItemReader<T> {
    @Inject
    @BatchProperty
    @Nullable
    String input;

    @Inject
    @BatchProperty
    @Nullable
    String type;

    @Inject
    @BatchProperty
    String encoding = "UTF-8";

    @Inject
    @BatchProperty
    @Nullable
    String decimal;

    @Inject
    @BatchProperty(name = "date-format")
    @Nullable
    String dateFormat;

    @Inject
    @BatchProperty(name = "time-zone")
    @Nullable
    String timeZone;

    @Inject
    @BatchProperty(name = "accept-changed")
    String acceptChanged = "false";

    @Inject
    @BatchProperty(name = "max-record-size")
    String maxRecordSize = String.valueOf(Limits.RECORD_SIZE);

    @Inject
    @BatchProperty(name = "max-unpacked-size")
    String maxUnpackedSize = "0";

    @Inject
    @BatchProperty(name = "ignore-lines")
    @Nullable
    String ignoreLines;

    // Told to the step only at a commit: what a read tells it is undone if that read ends in a bad item.
    private final Map<String, Long> tallies = new HashMap<>();
    private final List<InputFingerprint> consumed = new ArrayList<>();
    private final List<Notation> notations = new ArrayList<>();
    private Predicate<Entry> ignored = entry -> false;
    private Relatives relatives = new Relatives(visitor -> {});
    private List<String> expected = List.of();
    private String totalRows = "keep";
    private @Nullable Class<?> itemClass;
    private Mapping<T> mapping = Mapping.to(null, null);
    private List<Path> files = List.of();
    private FinishedFiles finished = FinishedFiles.NONE;
    private @Nullable StepServices step;
    private @Nullable FileCursor cursor;
    private @Nullable Entry last;
    private boolean ended;

    FileItemReader() {}

    /** The character set of the file. Default UTF-8; it is never guessed. */
    public R encoding(Charset charset) {
        encoding = charset.name();
        return self();
    }

    /** The decimal mark, {@code .} or {@code ,}, for a file whose numbers do not show it. */
    public R decimal(char mark) {
        decimal = String.valueOf(mark);
        return self();
    }

    /** A {@link DateTimeFormatter} pattern, for a file whose dates do not show their order. */
    public R dateFormat(String pattern) {
        dateFormat = pattern;
        return self();
    }

    /** The zone of local times, where a value has an offset and its target none, or the reverse. */
    public R timeZone(ZoneId zone) {
        timeZone = zone.getId();
        return self();
    }

    /** Passes over, and counts, the records whose text begins with a match, such as comments or a trailer. */
    public R ignoreLines(String regex) {
        ignoreLines = regex;
        return self();
    }

    /** Lets a restart go on at the same position although the committed part has changed. */
    public R acceptChanged(boolean accept) {
        acceptChanged = String.valueOf(accept);
        return self();
    }

    public R maxRecordSize(int characters) {
        maxRecordSize = String.valueOf(characters);
        return self();
    }

    public R maxUnpackedSize(long bytes) {
        maxUnpackedSize = String.valueOf(bytes);
        return self();
    }

    @Override
    public final void open(ExecutionContext checkpoint) throws Exception {
        step = StepServices.current();
        mapping = Mapping.to(itemClass, type);
        ended = false;
        tallies.clear();
        consumed.clear();
        notations.clear();
        totalRows = totalRows();
        if (ignoreLines != null) {
            Pattern start = Settings.pattern("ignore-lines", ignoreLines);
            ignored = entry -> start.matcher(entry.content()).lookingAt();
        }
        expected = mapping.names().isEmpty() ? expected : mapping.names();
        files = Globs.require(Settings.required("input", input));
        relatives = new Relatives(FileCursor.survey(
                () -> files.stream().filter(file -> files.size() > 1).map(this::input), this::records, ignored));
        finished = finishedFiles(checkpoint);
        offerColumns(openFile(checkpoint));
    }

    @Override
    public final @Nullable T read() throws Exception {
        try {
            while (!ended) {
                last = requireNonNull(cursor).next(tallies);
                if (last == null) {
                    finishFile();
                } else if (ignored.test(last)) {
                    tallies.merge("lines ignored", 1L, Long::sum);
                } else if (last.row() != null) {
                    if (totalRows.equals("keep") || isData(last, last.row())) {
                        return mapping.item(last.row());
                    }
                } else if (last.problem() != null) {
                    throw new BadItemException(last.problem(), last, null);
                } else if (last.note() != null) {
                    tallies.merge(last.note(), 1L, Long::sum);
                }
            }
            return null;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public final @Nullable ItemOrigin origin() {
        return last;
    }

    @Override
    public final void update(ExecutionContext checkpoint) {
        FileCursor open = requireNonNull(cursor);
        open.save(checkpoint);
        if (finished.count() > 0 || open.mark().position() > 0) {
            checkpoint.put("file", file().toString());
            checkpoint.put("finished", finished.toString());
        }
        double share = ended ? 1 : Math.max(0, Math.min(1, open.mark().progress()));
        requireNonNull(step).reportProgress((finished.count() + share) / files.size());
        // Values are converted after they are read, so those of a finished file may have been converted only now.
        notations.forEach(notation -> notation.choices().forEach(choice -> tallies.put(choice, 0L)));
        notations.subList(0, notations.size() - 1).clear();
        tallies.forEach(step::note);
        tallies.clear();
        consumed.forEach(step::inputConsumed);
        consumed.clear();
    }

    @Override
    public final void close() throws IOException {
        StepColumns.withdraw(step);
        closeFile();
    }

    /** Opens a whole file. */
    abstract Records records(Input file, @Nullable String layout) throws IOException;

    /** Opens this step's or partition's part of a file. */
    Records part(Input file, @Nullable String layout) throws IOException {
        return records(file, layout);
    }

    /** Called when the part has been read. */
    void partEnded(Mark end) {}

    /** What to do with a row that adds up others: {@code reject}, {@code skip} or {@code keep}. */
    String totalRows() {
        return "keep";
    }

    /** The names that the items or their target take; empty if they are not known. */
    final List<String> expected() {
        return expected;
    }

    final boolean readsMaps() {
        return mapping.names().isEmpty();
    }

    final R reading(Path path, Class<?> items) {
        input = path.toString();
        itemClass = items;
        return self();
    }

    final Input input(Path file) {
        return new Input(
                file,
                Settings.charset(encoding),
                new Notation(decimal, dateFormat, timeZone),
                (int) Settings.number("max-record-size", maxRecordSize, 1, 1 << 29),
                Settings.number("max-unpacked-size", maxUnpackedSize, 0, Long.MAX_VALUE));
    }

    final boolean acceptsChanged() {
        return Settings.flag("accept-changed", acceptChanged);
    }

    @SuppressWarnings("unchecked") // Every subclass is its own R.
    final R self() {
        return (R) this;
    }

    /** False for a row of totals that is passed over. One that is rejected is a bad item. */
    private boolean isData(Entry entry, Row row) {
        Totals.Sign sign = requireNonNull(cursor).signOfTotal(entry, row);
        if (sign == Totals.Sign.NONE) {
            if (Grid.fillsOnlyFirstCell(row)) {
                tallies.merge("rows with only a first cell, such as footnotes", 1L, Long::sum);
            }
            return true;
        } else if (sign == Totals.Sign.LABEL) {
            tallies.merge("last rows with a totals label taken as data", 1L, Long::sum);
            return true;
        } else if (totalRows.equals("skip")) {
            tallies.merge("rows of totals passed over", 1L, Long::sum);
            return false;
        }
        String why = sign == Totals.Sign.SUM
                ? "at least one of its figures is the sum of other rows"
                : "it is the last, is labelled as one, and leaves out a value that every other row has";
        throw new BadItemException(
                "the row may be a total: " + why + " (totals=skip passes over such rows, and totals=keep stores them): "
                        + Values.quoted(entry.content()),
                entry,
                null);
    }

    private Path file() {
        return files.get(finished.count());
    }

    private FinishedFiles finishedFiles(ExecutionContext checkpoint) throws IOException {
        Optional<Path> current = checkpoint.get("file", String.class).map(Path::of);
        FinishedFiles before = FinishedFiles.parse(checkpoint.getString("finished", FinishedFiles.NONE.toString()));
        // One file may have moved: its digest vouches for it.
        if (current.isEmpty() || (before.count() == 0 && files.size() == 1)) {
            return before;
        } else if (!files.contains(current.get())) {
            throw new NightshiftException(current.get() + " is partly committed, and is now missing. Put it back.");
        }
        FinishedFiles now = FinishedFiles.of(files.subList(0, files.indexOf(current.get())));
        if (!now.equals(before) && !acceptsChanged()) {
            throw before.culprit(now, files)
                    .map(file -> FileCursor.changed(file, "it is already committed, and has changed"))
                    .orElseGet(() -> FileCursor.changed(
                            String.valueOf(input),
                            "the files before " + current.get().getFileName() + " are no longer those committed"));
        }
        return now;
    }

    private FileCursor openFile(ExecutionContext checkpoint) {
        try {
            closeFile();
            var opened = new FileCursor(input(file()), this::part, this::records, ignored, relatives, checkpoint);
            cursor = opened;
            notations.add(opened.notation());
            opened.resume(checkpoint, acceptsChanged());
            return opened;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void offerColumns(FileCursor opened) {
        StepColumns.offer(requireNonNull(step), opened.header().orElse(null), opened::columns, this::expect);
    }

    /** Looks for the header again, now that its names are known, unless rows under it are committed. */
    private void expect(List<String> names) {
        FileCursor open = requireNonNull(cursor);
        if (expected.isEmpty()) {
            expected = names;
            if (open.mark().position() == 0 && !open.hasSureHeader(names)) {
                offerColumns(openFile(new ExecutionContext()));
            }
        }
    }

    private void finishFile() throws IOException {
        FileCursor open = requireNonNull(cursor);
        InputFingerprint fingerprint = open.fingerprint();
        consumed.add(fingerprint);
        partEnded(open.mark());
        if (finished.count() + 1 < files.size()) {
            finished = finished.and(fingerprint);
            openFile(new ExecutionContext());
        } else {
            ended = true;
        }
    }

    private void closeFile() throws IOException {
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
    }

    private NightshiftException unreadable(IOException cause) {
        return new NightshiftException(
                "Cannot read " + file() + ": "
                        + Failures.describe(cause)
                        + ". Check that the file is complete and readable.",
                cause);
    }
}
