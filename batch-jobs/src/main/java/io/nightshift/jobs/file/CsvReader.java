package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Digest;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.csv.CsvParts;
import io.nightshift.jobs.internal.csv.CsvRecords;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.Mark;
import io.nightshift.jobs.internal.input.Records;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV and TSV files. In job XML: {@code csvReader}.
 *
 * <p>An empty field is null, and {@code ""} is the empty string. The separator and the header's line are found unless
 * they are given.
 *
 * @param <T> the items: records, beans or maps
 */
public final class CsvReader<T> extends GridItemReader<T, CsvReader<T>> {
    @Inject
    @BatchProperty
    @Nullable
    String separator;

    @Inject
    @BatchProperty
    @Nullable
    String part;

    private @Nullable String finishedKey;

    /** For job XML. */
    public CsvReader() {}

    /** Reads a file, or the files that match a glob, as records or beans. */
    public static <T> CsvReader<T> of(Path input, Class<T> type) {
        return new CsvReader<T>().reading(input, type);
    }

    /** Reads maps from column name to text. */
    public static CsvReader<Map<String, @Nullable Object>> of(Path input) {
        return new CsvReader<Map<String, @Nullable Object>>().reading(input, Map.class);
    }

    public CsvReader<T> separator(char character) {
        separator = String.valueOf(character);
        return this;
    }

    /** Reads only the part that a {@link CsvPartitionMapper} gave this partition, in its property {@code part}. */
    public CsvReader<T> part(String plan) {
        part = plan;
        return this;
    }

    @Override
    CsvRecords records(Input file, @Nullable String layout) throws IOException {
        return CsvRecords.open(file, separator == null ? null : Settings.separator(separator), options(), layout);
    }

    @Override
    Records part(Input file, @Nullable String layout) throws IOException {
        if (part == null) {
            return records(file, layout);
        }
        StepServices step = StepServices.current();
        int index = step.partition().orElse(0);
        CsvParts parts = CsvParts.parse(part);
        // A partition that is done does not run again, so the others check its lines for it.
        String keys = "nightshift.csv." + Long.toHexString(Digest.of(file.file() + part)) + ".";
        finishedKey = keys + index;
        long[] ends = parts.locate(
                file,
                other -> step.jobContext().get(keys + other, Long.class).stream()
                        .filter(digest -> other != index && !acceptsChanged())
                        .mapToLong(Long::longValue)
                        .findAny());
        return records(file, layout).within(index == 0 ? 0 : ends[index - 1], ends[index], index, parts.count());
    }

    @Override
    void partEnded(Mark end) {
        if (finishedKey != null && end.position() > 0) {
            StepServices.current().jobContext().put(finishedKey, end.digest());
        }
    }
}
