package io.nightshift.runtime.internal.artifact;

import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.parameter.ParametersValidator;
import io.nightshift.spi.ListenerTypes;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.Batchlet;
import jakarta.batch.api.Decider;
import jakarta.batch.api.chunk.CheckpointAlgorithm;
import jakarta.batch.api.listener.JobListener;
import jakarta.batch.api.partition.PartitionAnalyzer;
import jakarta.batch.api.partition.PartitionCollector;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionReducer;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an element of job XML accepts as its artifact. */
final class Role {
    private Role() {}

    /** The interfaces of which the artifact must have one. */
    static List<Class<?>> interfaces(String element) {
        return switch (element) {
            case "batchlet" -> List.of(Batchlet.class, Tasklet.class);
            case "reader" -> List.of(jakarta.batch.api.chunk.ItemReader.class, ItemReader.class);
            case "processor" -> List.of(jakarta.batch.api.chunk.ItemProcessor.class, ItemProcessor.class);
            case "writer" -> List.of(jakarta.batch.api.chunk.ItemWriter.class, ItemWriter.class);
            case "checkpoint-algorithm" -> List.of(CheckpointAlgorithm.class);
            case "decision" -> List.of(Decider.class);
            case "mapper" -> List.of(PartitionMapper.class);
            case "collector" -> List.of(PartitionCollector.class);
            case "analyzer" -> List.of(PartitionAnalyzer.class);
            case "reducer" -> List.of(PartitionReducer.class);
            case "validator" -> List.of(ParametersValidator.class);
            case "listener" ->
                Stream.concat(Stream.of(JobListener.class), ListenerTypes.OF_STEP.stream())
                        .toList();
            default -> throw new IllegalArgumentException(element);
        };
    }

    static Optional<String> mismatch(String element, String ref, Predicate<Class<?>> implemented) {
        List<Class<?>> wanted = interfaces(element);
        return wanted.stream().anyMatch(implemented)
                ? Optional.empty()
                : Optional.of("'" + ref + "' cannot be a " + element + ": it must implement "
                        + (wanted.size() > 2
                                ? "one of the standard's listener interfaces"
                                : wanted.stream().map(Class::getName).collect(Collectors.joining(" or ")))
                        + ".");
    }
}
