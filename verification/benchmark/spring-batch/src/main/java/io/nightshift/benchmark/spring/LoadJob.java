package io.nightshift.benchmark.spring;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemReaderBuilder;
import org.springframework.batch.infrastructure.item.file.transform.DelimitedLineTokenizer;
import org.springframework.batch.infrastructure.item.file.transform.FieldSet;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.PlatformTransactionManager;

/** Maps by position and binds by hand: no reflection, no named parameters and no step-scope proxy per item. */
@Configuration(proxyBeanMethods = false)
@Profile("load")
class LoadJob {

    @Bean
    Job load(
            JobRepository repository,
            PlatformTransactionManager transactions,
            DataSource dataSource,
            @Value("${input}") String input,
            @Value("${chunk}") int chunk,
            @Value("${partitions:1}") int partitions)
            throws IOException {
        var steps = new Steps(repository, transactions, dataSource, input, chunk);
        var job = new JobBuilder("load", repository);
        if (partitions == 1) {
            return job.start(steps.load(0, Integer.MAX_VALUE)).build();
        }
        // A parallel step for each range of lines, which needs no step-scoped reader.
        int share;
        try (Stream<String> lines = Files.lines(Path.of(input))) {
            share = (int) (lines.count() / partitions) + 1;
        }
        Flow[] flows = IntStream.range(0, partitions)
                .mapToObj(i -> new FlowBuilder<Flow>("part" + i)
                        .start(steps.load(i * share, share))
                        .build())
                .toArray(Flow[]::new);
        return job.start(new FlowBuilder<Flow>("parts")
                        .split(new SimpleAsyncTaskExecutor())
                        .add(flows)
                        .build())
                .end()
                .build();
    }

    private record Steps(
            JobRepository repository,
            PlatformTransactionManager transactions,
            DataSource dataSource,
            String input,
            int chunk) {
        Step load(int first, int count) {
            var tokenizer = new DelimitedLineTokenizer();
            var reader = new FlatFileItemReaderBuilder<Row>()
                    .name("customers")
                    .resource(new FileSystemResource(input))
                    .linesToSkip(1 + first)
                    .maxItemCount(count)
                    .lineMapper((line, number) -> row(tokenizer.tokenize(line)))
                    .build();
            var writer = new JdbcBatchItemWriterBuilder<Row>()
                    .dataSource(dataSource)
                    .sql("insert into customer (id, name, email, amount, created, status) values (?, ?, ?, ?, ?, ?)")
                    .itemPreparedStatementSetter(LoadJob::bind)
                    .assertUpdates(false)
                    .build();
            return new StepBuilder("load" + first, repository)
                    .<Row, Row>chunk(chunk)
                    .transactionManager(transactions)
                    .reader(reader)
                    .writer(writer)
                    .build();
        }
    }

    @SuppressWarnings("NullAway") // The tokenizer gives no null field.
    private static Row row(FieldSet fields) {
        return new Row(
                Long.parseLong(fields.readRawString(0)),
                fields.readRawString(1),
                fields.readRawString(2),
                new BigDecimal(fields.readRawString(3)),
                LocalDate.parse(fields.readRawString(4)),
                fields.readRawString(5));
    }

    private static void bind(Row row, PreparedStatement insert) throws SQLException {
        insert.setLong(1, row.id());
        insert.setString(2, row.name());
        insert.setString(3, row.email());
        insert.setBigDecimal(4, row.amount());
        insert.setObject(5, row.created());
        insert.setString(6, row.status());
    }
}
