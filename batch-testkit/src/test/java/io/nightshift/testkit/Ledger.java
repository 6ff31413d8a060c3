package io.nightshift.testkit;

import io.nightshift.item.ItemReader;
import io.nightshift.job.AbstractStepBuilder;
import io.nightshift.job.ChunkStepBuilder;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.job.TaskletStepBuilder;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** A table without a key, so that a doubled row shows, and steps that fill it. */
public final class Ledger {

    public static final String TABLE = "create table ledger (entry text)";

    private Ledger() {}

    public static List<Integer> numbers(int count) {
        return IntStream.rangeClosed(1, count).boxed().toList();
    }

    /** A step that copies the numbers from 1 to {@code count} into the table. */
    public static ChunkStepBuilder copy(String name, int count, int chunk) {
        return new StepBuilder(name)
                .chunk(chunk)
                .readerFrom(setup -> ItemReader.of(numbers(count)))
                .writer(Ledger::write);
    }

    /** A step that enters its own name, and ends with the exit status. */
    public static TaskletStepBuilder mark(String name, String exitStatus) {
        return new StepBuilder(name).tasklet(step -> {
            write(List.of(name));
            step.setExitStatus(exitStatus);
            return RepeatStatus.FINISHED;
        });
    }

    public static Step mark(String name) {
        return mark(name, "COMPLETED").build();
    }

    public static Job job(AbstractStepBuilder<?> step) {
        return new JobBuilder("job").start(step.build()).build();
    }

    public static void write(List<?> entries) throws SQLException {
        try (var connection = StepServices.current().dataSource().getConnection();
                var insert = connection.prepareStatement("insert into ledger values (?)")) {
            for (Object entry : entries) {
                insert.setString(1, entry.toString());
                insert.executeUpdate();
            }
        }
    }

    /** Shorter entries first, which puts numbers in order. */
    public static List<String> entries(JobTester jobs) {
        return jobs.query("select entry from ledger order by length(entry), entry");
    }

    public static List<String> upTo(int count) {
        return numbers(count).stream().map(String::valueOf).toList();
    }
}
