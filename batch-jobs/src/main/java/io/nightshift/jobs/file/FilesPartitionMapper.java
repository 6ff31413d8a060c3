package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Plans;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.input.Globs;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each file that matches a glob a partition, with the property {@code file}. In job XML:
 * {@code filesPartitionMapper}.
 *
 * <p>A restart keeps the files of the first run.
 */
public final class FilesPartitionMapper implements PartitionMapper {
    @Inject
    @BatchProperty
    @Nullable
    String input;

    @Inject
    @BatchProperty
    String threads = String.valueOf(Runtime.getRuntime().availableProcessors());

    /** For job XML. */
    public FilesPartitionMapper() {}

    public static FilesPartitionMapper of(Path glob) {
        var mapper = new FilesPartitionMapper();
        mapper.input = glob.toString();
        return mapper;
    }

    /** How many files are read at once. Default: the number of processors. */
    public FilesPartitionMapper threads(int count) {
        threads = String.valueOf(count);
        return this;
    }

    @Override
    public PartitionPlan mapPartitions() throws IOException {
        return Plans.of(
                Globs.require(Settings.required("input", input)).stream()
                        .map(file -> Map.of("file", file.toString()))
                        .toList(),
                Settings.positive("threads", threads));
    }
}
