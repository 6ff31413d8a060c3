package io.nightshift.benchmark.spring;

import java.time.LocalDate;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemWriterBuilder;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.io.FileSystemResource;
import org.springframework.transaction.PlatformTransactionManager;

/** A streaming cursor, with a hand-written mapper and line. As by default, the file is never forced to disk. */
@Configuration(proxyBeanMethods = false)
@Profile("export")
class ExportJob {
    @Bean
    Job export(
            JobRepository repository,
            PlatformTransactionManager transactions,
            DataSource dataSource,
            @Value("${output}") String output,
            @Value("${chunk}") int chunk) {
        var reader = new JdbcCursorItemReaderBuilder<Row>()
                .name("customers")
                .dataSource(dataSource)
                .sql("select id, name, email, amount, created, status from customer order by id")
                .connectionAutoCommit(false)
                .fetchSize(chunk)
                .rowMapper((row, number) -> new Row(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBigDecimal(4),
                        row.getObject(5, LocalDate.class),
                        row.getString(6)))
                .build();
        var writer = new FlatFileItemWriterBuilder<Row>()
                .name("file")
                .resource(new FileSystemResource(output))
                .headerCallback(file -> file.write("id,name,email,amount,created,status"))
                .lineAggregator(row -> row.id() + "," + quoted(row.name()) + "," + quoted(row.email()) + ","
                        + row.amount().toPlainString() + "," + row.created() + "," + quoted(row.status()))
                .build();
        var step = new StepBuilder("export", repository)
                .<Row, Row>chunk(chunk)
                .transactionManager(transactions)
                .reader(reader)
                .writer(writer)
                .build();
        return new JobBuilder("export", repository).start(step).build();
    }

    private static String quoted(String text) {
        boolean plain = text.indexOf(',') < 0 && text.indexOf('"') < 0 && text.indexOf('\n') < 0;
        return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
