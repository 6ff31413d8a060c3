package io.nightshift.jobs.internal.input;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Notation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One file to read, and how.
 *
 * @param maxUnpacked the most bytes to unpack, or 0 for the default
 */
public record Input(Path file, Charset charset, Notation notation, int maxRecordSize, long maxUnpacked) {
    /** What errors call the file. */
    public String name() {
        return String.valueOf(file.getFileName());
    }

    /** The same file for a look that leaves no trace in the notation. */
    public Input forSurvey() {
        return new Input(file, charset, Notation.standard(), maxRecordSize, maxUnpacked);
    }

    /** For entries that are numbered by their lines. */
    public Entry.Place lines(@Nullable String header) {
        return new Entry.Place(name() + " line", header, notation, false);
    }

    public long unpackedLimit() throws IOException {
        return maxUnpacked > 0 ? maxUnpacked : Limits.unpacked(Files.size(file));
    }

    /** A fault after which the file cannot be read on. {@code where} is such as {@code line 12}. */
    public NightshiftException fault(String where, String problem) {
        return new NightshiftException(name() + (where.isEmpty() ? "" : " " + where) + ": " + problem);
    }

    public NightshiftException tooLong(String where, String likelyCause) {
        return fault(
                where,
                "the record is longer than the limit of " + maxRecordSize + " characters. " + likelyCause
                        + " If it is meant to be so long, raise max-record-size.");
    }

    /** Empty if {@code rival}, the number of another row that may be the header, is 0. */
    public Optional<NightshiftException> rivalry(String unit, long header, long rival) {
        return rival == 0
                ? Optional.empty()
                : Optional.of(fault(
                        unit + " " + header,
                        "this may be the header, or a title above the names in " + unit + " " + rival
                                + ". Give header-line=" + rival + " or header-line=" + header + " to say which."));
    }

    public NightshiftException unpacksTooFar(long limit) {
        return fault(
                "",
                "it unpacks to more than the limit of " + limit + " bytes. If that is right, raise max-unpacked-size.");
    }

    public NightshiftException tooWide(String where) {
        return fault(where, "the record has more than the limit of " + Limits.COLUMNS + " columns.");
    }

    /** A header for names that the file gives at {@code where}. */
    public Header header(String where, List<String> names, Header.Style style) {
        if (names.size() > Limits.COLUMNS) {
            throw tooWide(where);
        }
        try {
            return new Header(names, style, notation, (name() + " " + where).strip());
        } catch (IllegalArgumentException e) {
            throw fault(where, e.getMessage() + ". Rename one, or give header-line=N if this is not the header.");
        }
    }
}
