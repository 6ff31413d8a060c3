package io.nightshift.verification.serve;

import static io.nightshift.parameter.ParameterType.DATE;
import static io.nightshift.parameter.ParameterType.INTEGER;
import static io.nightshift.parameter.ParameterType.PATH;
import static io.nightshift.parameter.ParameterType.TEXT;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The application under test. Its jobs record what they do in the table {@code done}, and obey {@code switch}. */
@Dependent
public class SampleJobs {
    static final String[] TABLES = {
        "create table done (job text, instance bigint, item text)", "create table switch (name text)"
    };

    static final int CRASH = 99;

    private static final System.Logger LOG = System.getLogger("example.jobs");
    private static final int TICKS = 5;

    /** One row per instance. Waits while the switch {@code hold} is on, and fails while {@code break} is. */
    @Produces
    static Job note() {
        return noting(new JobBuilder("note"), "note");
    }

    @Produces
    static Job other() {
        return noting(new JobBuilder("other"), "other");
    }

    @Produces
    static Job daily() {
        return noting(
                new JobBuilder("daily")
                        .parameter(ParameterSpec.of("text", DATE).required().identifying())
                        .parameter(ParameterSpec.of("key", TEXT).secret()),
                "daily");
    }

    /** Has a path, as the generic import and export jobs do. */
    @Produces
    static Job file() {
        return noting(
                new JobBuilder("file")
                        .parameter(ParameterSpec.of("text", PATH).required().identifying()),
                "file");
    }

    private static Job noting(JobBuilder job, String name) {
        return job.start(new StepBuilder("write")
                        .tasklet(step -> {
                            if (isOn("hold")) {
                                Thread.sleep(20);
                                return RepeatStatus.CONTINUABLE;
                            }
                            failIfOn("break", "The switch is on.");
                            record(name, step.parameters().values().getOrDefault("text", "-"));
                            return RepeatStatus.FINISHED;
                        })
                        .build())
                .build();
    }

    /** Five rows in five slow commits, so that it can be killed halfway. */
    @Produces
    static Job tick() {
        return new JobBuilder("tick")
                .start(new StepBuilder("count")
                        .chunk(1)
                        .readerFrom(setup -> upTo(TICKS))
                        .writer((ItemWriter<Integer>) items -> {
                            Thread.sleep(150);
                            record("tick", StepServices.current().parameters().getString("at") + "/" + items.get(0));
                            if (items.contains(3)) {
                                holdIfOn();
                            }
                        })
                        .build())
                .build();
    }

    /** Ends its process without a word. */
    @Produces
    static Job crash() {
        return new JobBuilder("crash")
                .start(new StepBuilder("halt")
                        .tasklet(step -> {
                            Runtime.getRuntime().halt(CRASH);
                            return RepeatStatus.FINISHED;
                        })
                        .build())
                .build();
    }

    /** Lets its secret slip in every way that a careless job might. */
    @Produces
    static Job careless() {
        return new JobBuilder("careless")
                .parameter(ParameterSpec.of("key", TEXT).required().secret().matching("k-.*"))
                .start(new StepBuilder("call")
                        .chunk(2)
                        .readerFrom(setup ->
                                texts(2, item -> item + " " + setup.parameters().getString("key")))
                        .writer((ItemWriter<String>) items -> {
                            LOG.log(System.Logger.Level.WARNING, "Calling with " + key());
                            if (items.stream().anyMatch(item -> item.startsWith("2"))) {
                                throw new BadItemException("rejected for " + key());
                            }
                        })
                        .skip(BadItemException.class)
                        .skipLimit(5)
                        .build())
                .next(new StepBuilder("send")
                        .taskletFrom(setup -> step -> {
                            step.setExitStatus("used " + key());
                            System.out.println("Printing " + key());
                            failIfOn("break", "Refused: " + key());
                            record("careless", setup.partition().get("passed"));
                            return RepeatStatus.FINISHED;
                        })
                        .partitions(Partitions.from(setup ->
                                List.of(Map.of("passed", setup.parameters().getString("key")))))
                        .build())
                .build();
    }

    /** A flow with a split, partitions, rejects and log lines, whose step {@code post} fails while {@code break} is on. */
    @Produces
    static Job statements() {
        return new JobBuilder("statements")
                .description("Posts interest and sends the members' statements")
                .parameter(ParameterSpec.of("branch", TEXT)
                        .required()
                        .identifying()
                        .describedAs("The branch to close"))
                .parameter(ParameterSpec.of("members", INTEGER)
                        .defaultsTo(60)
                        .min(1)
                        .describedAs("How many members to take"))
                .parameter(ParameterSpec.of("format", TEXT).defaultsTo("pdf").oneOf("pdf", "text"))
                .start(new StepBuilder("load")
                        .chunk(20)
                        .readerFrom(setup -> texts(
                                setup.parameters().getLong("members"),
                                member -> "Member " + member + " of "
                                        + setup.parameters().getString("branch")))
                        .writer((ItemWriter<String>) members -> {
                            if (members.stream().anyMatch(member -> member.startsWith("Member 17 "))) {
                                throw new BadItemException("no such account in " + branch());
                            }
                            record("load", members.get(0));
                        })
                        .skip(BadItemException.class)
                        .skipLimit(5)
                        .build())
                .next(new StepBuilder("post")
                        .chunk(5)
                        .readerFrom(setup -> upTo(setup.parameters().getLong("members") / 3))
                        .writer((ItemWriter<Integer>) members -> {
                            int partition = StepServices.current().partition().orElseThrow();
                            Thread.sleep(partition == 1 ? 300 : 30);
                            StepServices.current()
                                    .reportProgress(members.getLast()
                                            * 3.0
                                            / StepServices.current()
                                                    .parameters()
                                                    .getLong("members"));
                            if (partition == 2 && members.contains(17)) {
                                holdIfOn();
                            }
                            if (partition == 2 && members.contains(12)) {
                                LOG.log(System.Logger.Level.INFO, "Asking the ledger of " + branch());
                                failIfOn("break", "The ledger of " + branch() + " is locked. Unlock it, then restart.");
                            }
                        })
                        .partitions(Partitions.of(3))
                        .build())
                .split("send", idle("print"), idle("mail"))
                .next(idle("archive"))
                .build();
    }

    private static ItemReader<Integer> upTo(long last) {
        return ItemReader.of(IntStream.rangeClosed(1, (int) last).boxed().toList());
    }

    private static ItemReader<String> texts(long count, LongFunction<String> text) {
        return ItemReader.of(LongStream.rangeClosed(1, count).mapToObj(text).toList());
    }

    private static Step idle(String name) {
        return new StepBuilder(name).tasklet(step -> RepeatStatus.FINISHED).build();
    }

    private static String key() {
        return StepServices.current().parameters().getString("key");
    }

    private static String branch() {
        return StepServices.current().parameters().getString("branch");
    }

    private static void holdIfOn() throws SQLException, InterruptedException {
        if (isOn("hold")) {
            LOG.log(System.Logger.Level.INFO, "Holding");
        }
        while (isOn("hold")) {
            Thread.sleep(20);
        }
    }

    private static void failIfOn(String name, String message) throws SQLException {
        if (isOn(name)) {
            throw new NightshiftException(message);
        }
    }

    private static boolean isOn(String name) throws SQLException {
        try (Connection connection =
                        StepServices.current().readingDataSource(null).getConnection();
                PreparedStatement query = connection.prepareStatement("select 1 from switch where name = ?")) {
            query.setString(1, name);
            try (ResultSet row = query.executeQuery()) {
                return row.next();
            }
        }
    }

    private static void record(String job, String item) throws SQLException {
        try (Connection connection = StepServices.current().dataSource().getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into done values (?, ?, ?)")) {
            insert.setString(1, job);
            insert.setLong(2, StepServices.current().instanceId());
            insert.setString(3, item);
            insert.executeUpdate();
        }
    }
}
