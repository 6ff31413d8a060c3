package com.example;

import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

@Dependent
public class LoadPayments {

    record Payment(String account, long cents) {}

    @Inject
    DataSource database;

    @Produces
    Job job() {
        Step prepare = new StepBuilder("prepare").tasklet(this::createTable).build();
        Step load = new StepBuilder("load")
                .chunk(2)
                .readerFrom(setup -> lines(setup.parameters().getPath("input")))
                .processor(this::parse)
                .writer(this::insert)
                .skipLimit(10)
                .build();
        return new JobBuilder("load-payments")
                .parameter(
                        ParameterSpec.of("input", ParameterType.PATH).required().identifying())
                .start(prepare)
                .next(load)
                .build();
    }

    RepeatStatus createTable(StepContribution step) throws SQLException {
        try (var connection = database.getConnection();
                var statement = connection.createStatement()) {
            statement.execute("create table if not exists payment (account text, cents bigint)");
        }
        return RepeatStatus.FINISHED;
    }

    ItemReader<String> lines(Path file) throws IOException {
        return ItemReader.of(Files.readAllLines(file));
    }

    Payment parse(String line) {
        if (!line.matches("\\S+ \\d{1,15}")) {
            throw new BadItemException("expected an account and cents, found \"" + line + "\"");
        }
        String[] fields = line.split(" ", 2);
        return new Payment(fields[0], Long.parseLong(fields[1]));
    }

    void insert(List<? extends Payment> payments) throws SQLException {
        try (var connection = database.getConnection();
                var statement = connection.prepareStatement("insert into payment values (?, ?)")) {
            for (Payment payment : payments) {
                statement.setString(1, payment.account());
                statement.setLong(2, payment.cents());
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }
}
