package io.nightshift.jobs.file;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.Plans;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.csv.CsvParts;
import io.nightshift.jobs.internal.csv.CsvRecords;
import io.nightshift.jobs.internal.input.Globs;
import io.nightshift.jobs.internal.input.Input;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Divides one large CSV file among partitions, between records. In job XML: {@code csvPartitionMapper}.
 *
 * <p>Each partition gets the property {@code part}, for its {@link CsvReader}. A line may be corrected, added or
 * removed in any part that is not committed.
 */
public final class CsvPartitionMapper implements PartitionMapper {
    @Inject
    @BatchProperty
    @Nullable
    String input;

    @Inject
    @BatchProperty
    String partitions = "2";

    @Inject
    @BatchProperty
    String encoding = "UTF-8";

    @Inject
    @BatchProperty
    @Nullable
    String separator;

    @Inject
    @BatchProperty
    String header = "true";

    @Inject
    @BatchProperty(name = "header-line")
    @Nullable
    String headerLine;

    @Inject
    @BatchProperty(name = "max-record-size")
    String maxRecordSize = String.valueOf(Limits.RECORD_SIZE);

    @Inject
    @BatchProperty(name = "max-unpacked-size")
    String maxUnpackedSize = "0";

    private @Nullable CsvReader<?> template;

    /** For job XML. */
    public CsvPartitionMapper() {}

    /** Divides the file that a reader like this one reads into at most so many parts. */
    public static CsvPartitionMapper of(CsvReader<?> reader, int partitions) {
        var mapper = new CsvPartitionMapper();
        mapper.template = reader;
        mapper.partitions = String.valueOf(partitions);
        return mapper;
    }

    @Override
    public PartitionPlan mapPartitions() throws IOException {
        CsvReader<?> reader = template != null ? template : reader();
        List<Path> files = Globs.require(Settings.required("input", reader.input));
        if (files.size() > 1) {
            throw new NightshiftException(reader.input + " matches " + files.size() + " files, and partitions divide"
                    + " one. Leave partitions out, or use filesPartitionMapper in a job of your own.");
        }
        Input file = reader.input(files.get(0));
        try (CsvRecords records = reader.records(file, null)) {
            CsvParts parts = CsvParts.plan(file, records, Settings.positive("partitions", partitions));
            return Plans.of(Collections.nCopies(parts.count(), Map.of("part", parts.save())), parts.count());
        }
    }

    private CsvReader<?> reader() {
        var reader = new CsvReader<>();
        reader.input = input;
        reader.encoding = encoding;
        reader.separator = separator;
        reader.header = header;
        reader.headerLine = headerLine;
        reader.maxRecordSize = maxRecordSize;
        reader.maxUnpackedSize = maxUnpackedSize;
        return reader;
    }
}
