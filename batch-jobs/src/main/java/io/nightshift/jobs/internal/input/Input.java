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
