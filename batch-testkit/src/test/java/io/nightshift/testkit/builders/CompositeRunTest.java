package io.nightshift.testkit.builders;

import static io.nightshift.testkit.Ledger.entries;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.context.ExecutionContext;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.BadItemException;
import io.nightshift.item.BeanValidatingItemProcessor;
import io.nightshift.item.ClassifierCompositeItemProcessor;
import io.nightshift.item.ClassifierCompositeItemWriter;
import io.nightshift.item.CompositeItemProcessor;
import io.nightshift.item.CompositeItemWriter;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Partitions;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import io.nightshift.testkit.Ledger;
import jakarta.batch.api.chunk.AbstractItemReader;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.validation.constraints.Max;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Composite, classifying and validating artifacts in real steps, named from XML and built in Java. */
class CompositeRunTest {

    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE)
            .setUp(Ledger.TABLE)
            .beans(Checks.class, Routes.class, Plain.class)
            .interruptions(3);

    @Test
    void subclassesServeJobXmlByName() throws IOException {
        Path xml = Files.writeString(jobs.directory().resolve("routes.xml"), """
                <job id="routes" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
                  <step id="route">
                    <chunk item-count="2" skip-limit="1">
                      <reader ref="%s"/>
                      <processor ref="checks"/>
                      <writer ref="routes"/>
                      <skippable-exception-classes>
                        <include class="io.nightshift.item.BadItemException"/>
                      </skippable-exception-classes>
                    </chunk>
                  </step>
                </job>""".formatted(OneToFive.class.getName()));

        jobs.assertRestartable(JobRequest.ofFile(xml));

        assertThat(entries(jobs)).containsExactly("1", "3", "sum 4", "sum 6");
        ExecutionSummary last = jobs.nightshift()
                .explorer()
                .executions(ExecutionQuery.latest(1))
                .get(0);
        assertThat(jobs.rejects(last))
                .singleElement()
                .extracting(Reject::cause)
                .asString()
                .contains("field 'value': is too large, found \"5\"");
    }

    @Test
    void aBadItemInTheLastWriterIsUndoneInTheFirst() {
        ItemWriter<Integer> refusesTwo = items -> {
            if (items.contains(2)) {
                throw new BadItemException("not two");
            }
        };

        jobs.complete(Ledger.job(new StepBuilder("copy")
                .chunk(5)
                .readerFrom(setup -> ItemReader.of(Ledger.numbers(3)))
                .processor(new ClassifierCompositeItemProcessor<Integer, Integer>(
                        n -> n < 3, Map.of(true, n -> n, false, n -> n * 10)))
                .writer(new CompositeItemWriter<>(List.of(Ledger::write, refusesTwo)))
                .partitions(Partitions.of(2).threads(1))
                .skipLimit(2)));

        assertThat(entries(jobs)).containsExactly("1", "1", "30", "30");
    }

    record Amount(@Max(value = 4, message = "is too large") int value) {}

    public static class OneToFive extends AbstractItemReader {
        private int last;

        @Override
        public void open(Serializable checkpoint) {
            last = checkpoint == null ? 0 : (Integer) checkpoint;
        }

        @Override
        public Object readItem() {
            return last < 5 ? new Amount(++last) : null;
        }

        @Override
        public Serializable checkpointInfo() {
            return last;
        }
    }

    @Named
    @Dependent
    public static class Checks extends CompositeItemProcessor<Amount, Integer> {
        Checks() {
            super(new BeanValidatingItemProcessor<Amount>(), Amount::value);
        }
    }

    @Named
    @Dependent
    public static class Routes extends ClassifierCompositeItemWriter<Integer> {
        @Inject
        Routes(Plain plain) {
            super(
                    n -> n % 2 == 0,
                    Map.of(true, new Sum(), false, new CompositeItemWriter<>(List.of(plain, new Sum()))));
        }
    }

    @Dependent
    public static class Plain implements ItemWriter<Integer> {
        @Override
        public void write(List<? extends Integer> items) throws SQLException {
            Ledger.write(items);
        }
    }

    /** Enters its total at the end, once. */
    private static final class Sum implements ItemWriter<Integer> {
        private long sum;

        @Override
        public void open(ExecutionContext checkpoint) {
            sum = checkpoint.getLong("sum", 0);
        }

        @Override
        public void write(List<? extends Integer> items) {
            items.forEach(item -> sum += item);
        }

        @Override
        public void update(ExecutionContext checkpoint) {
            checkpoint.put("sum", sum);
        }

        @Override
        public void finish() throws SQLException {
            if (sum > 0) {
                Ledger.write(List.of("sum " + sum));
            }
            sum = 0;
        }
    }
}
