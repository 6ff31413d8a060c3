package io.nightshift.verification.app;

import io.nightshift.item.ItemProcessor;
import io.nightshift.parameter.JobParameters;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/**
 * Holds a step, inside one transaction, until the file that the parameter {@code gate} names exists. As a processor it
 * holds only the rows whose ids the parameter {@code at} lists.
 */
@Named("gate")
@Dependent
public class Gate implements Tasklet, ItemProcessor<Map<String, ?>, Map<String, ?>> {
    @Inject
    JobParameters parameters;

    @Override
    public RepeatStatus execute(StepContribution step) throws SQLException, InterruptedException {
        if (parameters.has("row")) {
            try (Connection connection = step.dataSource().getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("insert into target values (0, " + parameters.getLong("row") + ")");
            }
        }
        pass();
        return RepeatStatus.FINISHED;
    }

    @Override
    public Map<String, ?> process(Map<String, ?> row) throws InterruptedException {
        if (List.of(parameters.getString("at").split(",", -1)).contains(String.valueOf(row.get("id")))) {
            pass();
        }
        return row;
    }

    private void pass() throws InterruptedException {
        Path gate = parameters.getPath("gate");
        try {
            Files.writeString(Path.of(gate + ".reached"), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        while (!Files.exists(gate)) {
            Thread.sleep(10);
        }
    }
}
