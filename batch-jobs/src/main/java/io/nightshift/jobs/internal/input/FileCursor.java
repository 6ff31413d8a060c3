package io.nightshift.jobs.internal.input;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.ReadAhead;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.jobs.internal.mapping.Relatives;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.spi.InputFingerprint;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one file from a checkpoint on, after checking that what is committed of it is unchanged. */
public final class FileCursor implements Closeable {
    private static final long READ_AHEAD_FROM = 256 * 1024;

    private final Input input;
    private final Records.Opener surveyor;
    private final Records records;
    private final String layout;
    private final Predicate<Entry> ignored;
    private @Nullable Totals totals;
    private @Nullable ReadAhead<Entry> ahead;
    private Mark mark = Mark.START;

    /**
     * Opens the file.
     *
     * @param surveyor opens the whole file, also if {@code opener} opens only a part
     * @param ignored the entries that are no rows, and so no evidence
     */
    public FileCursor(
            Input input,
            Records.Opener opener,
            Records.Opener surveyor,
            Predicate<Entry> ignored,
            Relatives relatives,
            ExecutionContext checkpoint)
            throws IOException {
        this.input = input;
        this.surveyor = surveyor;
        this.ignored = ignored;
        records = opener.open(input, checkpoint.get("layout", String.class).orElse(null));
        layout = records.layout();
        // Rows keep their notation until the chunk ends, so it must not keep this cursor and its buffers.
        String found = layout;
        input.notation()
                .surveyWith(
                        visitor -> quietly(input, surveyor, found, ignored, (entry, row) -> visitor.test(row)),
                        relatives);
    }

    /** Offers the rows of files, each from its start. One that cannot be read on is left where it fails. */
    public static Notation.Survey survey(
            Supplier<Stream<Input>> files, Records.Opener opener, Predicate<Entry> ignored) {
        return visitor -> {
            boolean _ = files.get()
                    .allMatch(file -> quietly(file, opener, null, ignored, (entry, row) -> visitor.test(row)));
        };
    }

    /** The refusal of a restart whose committed input is no longer what it was. */
    public static NightshiftException changed(Object file, String what) {
        return new NightshiftException(file + ": " + what + ", so a restart could lose or double rows. Restore the"
                + " file and correct only what was not committed, or give accept-changed=true to go on at the same"
                + " position.");
    }

    /** Moves to the checkpoint, and starts reading. */
    public void resume(ExecutionContext checkpoint, boolean acceptChanged) throws IOException {
        long position = checkpoint.getLong("position", 0);
        if (position > 0) {
            Optional<String> parameter = input.notation().restore(checkpoint.getString("notation", ""));
            if (parameter.isPresent() && !acceptChanged) {
                throw new NightshiftException(input.file() + ": its committed rows would read differently with the"
                        + " present " + parameter.get() + ". Go on as before, or give accept-changed=true.");
            }
            mark = records.skipTo(position);
            boolean same = mark.position() == position
                    && mark.digest() == checkpoint.getLong("digest", 0)
                    && layout.equals(checkpoint.getString("layout", ""));
            if (!same && !acceptChanged) {
                throw changed(
                        input.file(),
                        records.describe(position) + " are already committed, and "
                                + (mark.position() < position
                                        ? "the file has changed to a shorter one"
                                        : "that part has changed, or reads differently with the present encoding, separator or header"));
            }
        }
        if (Files.size(input.file()) >= READ_AHEAD_FROM) {
            ahead = new ReadAhead<>(records::next, entry -> entry.content().length());
        }
    }

    /** The next entry, or null. Titles above the first are added to the tallies. */
    public @Nullable Entry next(Map<String, Long> tallies) throws Exception {
        Entry entry = ahead == null ? records.next() : ahead.next();
        if (entry != null) {
            if (mark.position() == 0) {
                requireSureHeader();
                if (records.titleRows() > 0) {
                    tallies.merge(Records.TITLE_ROWS, (long) records.titleRows(), Long::sum);
                }
            }
            mark = entry.end();
        }
        return entry;
    }

    public void save(ExecutionContext checkpoint) {
        if (mark.position() == 0) {
            // Nothing of this file is committed, so it may still be read in any way.
            checkpoint.remove("position");
            checkpoint.remove("layout");
        } else {
            checkpoint.put("position", mark.position());
            checkpoint.put("digest", mark.digest());
            checkpoint.put("layout", layout);
            checkpoint.put("notation", input.notation().save());
        }
    }

    /** What suggests that the entry's row adds up others. The first that may costs a look at the whole file. */
    public Totals.Sign signOfTotal(Entry entry, Row row) {
        if (!Totals.isCandidate(row)) {
            return Totals.Sign.NONE;
        }
        if (totals == null) {
            var found = new Totals();
            quietly(input, surveyor, layout, ignored, (each, values) -> {
                found.add((int) Math.min(each.number(), Integer.MAX_VALUE), values);
                return true;
            });
            totals = found;
        }
        return entry.number() < Integer.MAX_VALUE ? totals.sign((int) entry.number()) : Totals.Sign.NONE;
    }

    public Notation notation() {
        return input.notation();
    }

    public Mark mark() {
        return mark;
    }

    public InputFingerprint fingerprint() throws IOException {
        return records.fingerprint();
    }

    public Optional<Header> header() {
        return records.header();
    }

    /** Whether knowing these names could not change which row is the header. */
    public boolean hasSureHeader(List<String> names) {
        return records.headerDoubt().isEmpty()
                && header().stream()
                        .flatMap(found -> found.names().stream())
                        .allMatch(name -> Header.find(name, names) >= 0);
    }

    /** The header, or for a format without one every name that occurs in the file. */
    public Header columns() throws IOException {
        if (records.header().isPresent()) {
            requireSureHeader();
            return records.header().get();
        }
        var names = new LinkedHashSet<String>();
        visit(input, surveyor, layout, ignored, (entry, row) -> {
            names.addAll(row.header().names());
            return names.size() <= Limits.COLUMNS;
        });
        return input.header("", List.copyOf(names), Header.Style.SPARSE);
    }

    @Override
    public void close() throws IOException {
        if (ahead != null) {
            ahead.close();
        }
        records.close();
    }

    private void requireSureHeader() {
        records.headerDoubt().ifPresent(doubt -> {
            throw doubt;
        });
    }

    private static boolean quietly(
            Input file,
            Records.Opener opener,
            @Nullable String layout,
            Predicate<Entry> ignored,
            BiPredicate<Entry, Row> visitor) {
        try {
            return visit(file, opener, layout, ignored, visitor);
        } catch (NightshiftException | IOException e) {
            // The reader reports this when it gets there, so that the rows before it can commit.
            return true;
        }
    }

    /** Returns whether the visitor wants more. */
    private static boolean visit(
            Input file,
            Records.Opener opener,
            @Nullable String layout,
            Predicate<Entry> ignored,
            BiPredicate<Entry, Row> visitor)
            throws IOException {
        try (Records all = opener.open(file.forSurvey(), layout)) {
            for (Entry entry = all.next(); entry != null; entry = all.next()) {
                Row row = entry.row();
                if (row != null && !ignored.test(entry) && !visitor.test(entry, row)) {
                    return false;
                }
            }
            return true;
        }
    }
}
