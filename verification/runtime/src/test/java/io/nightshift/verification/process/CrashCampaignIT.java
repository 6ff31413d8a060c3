package io.nightshift.verification.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.Database;
import io.nightshift.testkit.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Strikes real processes with faults at seeded moments, reruns the same command after each, and checks at the end that
 * nothing was lost, doubled or left live. The jobs have no end until their last run, and each fault waits for a new
 * commit, so every fault lands in mid-work. {@code -Dseed} chooses another campaign.
 */
class CrashCampaignIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int LONG_ROUNDS = 3;
    private static final int LONG_FAULTS_PER_ROUND = 14;
    private static final Map<String, Integer> STRUCK = new TreeMap<>();
    private static final AtomicLong ROWS = new AtomicLong();

    private static PostgresCluster cluster;

    @TempDir
    Path directory;

    enum Fault {
        SIGKILL,
        SIGTERM,
        SIGSTOP,
        CONNECTION_ENDED,
        DATABASE_RESTART,
        FULL_DISK
    }

    enum Shape {
        CHUNK(1),
        TASKLET(1),
        SPLIT(2),
        PARTITIONED(3),
        SECOND_SOURCE(1),
        TO_FILE(1);

        final int streams;

        Shape(int streams) {
            this.streams = streams;
        }

        String job() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Every fault that can strike the shape on that database comes in turn; the short form takes two per round. */
    static Stream<Arguments> rounds() {
        var random = new Random(SEED);
        var rounds = new ArrayList<Arguments>();
        for (int round = 0; round < (Site.CAMPAIGN ? LONG_ROUNDS : 1); round++) {
            for (Database database : Database.values()) {
                int turn = 0;
                for (Shape shape : Shape.values()) {
                    List<Fault> possible = Arrays.stream(Fault.values())
                            .filter(fault -> switch (fault) {
                                case CONNECTION_ENDED, DATABASE_RESTART -> database != Database.SQLITE;
                                case FULL_DISK -> database == Database.SQLITE || shape == Shape.TO_FILE;
                                default -> true;
                            })
                            .toList();
                    var faults = new ArrayList<Fault>();
                    for (int i = 0; i < (Site.CAMPAIGN ? LONG_FAULTS_PER_ROUND : 2); i++) {
                        faults.add(possible.get(turn++ % possible.size()));
                    }
                    Collections.shuffle(faults, random);
                    rounds.add(Arguments.of(database, shape, faults, random.nextLong()));
                }
            }
        }
        return rounds.stream();
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @MethodSource("rounds")
    void nothingIsLostDoubledOrStuck(Database database, Shape shape, List<Fault> faults, long seed) throws Exception {
        try (SmallDisk disk = faults.contains(Fault.FULL_DISK) ? SmallDisk.mount(directory.resolve("disk")) : null) {
            Path data = disk == null ? directory : disk.root();
            try (var site = new Site(newUrl(database, data.resolve("repository.db")), directory).set("LEASE", "1s")) {
                String target = shape == Shape.SECOND_SOURCE ? newUrl(database, data.resolve("second.db")) : site.url;
                if (shape == Shape.SECOND_SOURCE) {
                    Site.createTarget(target);
                    site.set("DATASOURCE_SECOND", target);
                }
                new Round(site, shape, target, data.resolve("output.csv"), disk, new Random(seed)).play(faults);
            }
        }
        faults.forEach(fault -> STRUCK.merge(database + " " + fault, 1, Integer::sum));
    }

    private static String newUrl(Database database, Path file) {
        if (database == Database.SQLITE) {
            return "jdbc:sqlite:" + file;
        }
        cluster = cluster != null ? cluster : PostgresCluster.create();
        return cluster.newDatabase();
    }

    @AfterAll
    static void report() throws IOException {
        if (cluster != null) {
            cluster.close();
        }
        Files.writeString(
                Path.of("target", "crash-campaign.txt"),
                "seed " + SEED + ": "
                        + STRUCK.values().stream().mapToInt(count -> count).sum() + " faults survived, " + ROWS
                        + " rows checked\n" + STRUCK + "\n");
    }

    private record Round(Site site, Shape shape, String target, Path output, SmallDisk disk, Random random) {
        void play(List<Fault> faults) throws IOException {
            Child working = null;
            for (Fault fault : faults) {
                working = working != null ? working : start();
                site.awaitProgress(working);
                LockSupport.parkNanos(random.nextInt(120_000_000));
                assertThat(working.isAlive()).as(working::output).isTrue();
                working = strike(fault, working);
            }
            if (working != null) {
                working.signal("TERM");
                working.exits(5);
            }
            long items = site.written() + 1000;
            start("items=" + items).exits(0);

            if (shape == Shape.TO_FILE) {
                assertThat(output)
                        .hasContent(LongStream.rangeClosed(1, items)
                                .mapToObj(id -> "0," + id)
                                .collect(Collectors.joining("\n", "stream,id\n", "\n")));
            } else {
                Site.assertExact(target, shape.streams, items);
            }
            assertThat(site.written()).as("stored counts").isEqualTo(items * shape.streams);
            site.assertNothingIsLive();
            ROWS.addAndGet(items * shape.streams);
        }

        private Child start(String... more) {
            Stream<String> parameters = shape == Shape.TO_FILE ? Stream.of("output=" + output) : Stream.empty();
            return site.start(Stream.of(Stream.of("run", shape.job()), parameters, Stream.of(more))
                    .flatMap(words -> words)
                    .toArray(String[]::new));
        }

        /** Returns the process that works on afterwards, if one does. */
        private Child strike(Fault fault, Child working) throws IOException {
            switch (fault) {
                case SIGKILL -> working.kill();
                case SIGTERM -> {
                    working.signal("TERM");
                    working.exits(5);
                }
                case SIGSTOP -> {
                    return freeze(working);
                }
                case CONNECTION_ENDED -> {
                    // One that was idle is replaced unnoticed, so go on until a working one is hit.
                    // A transaction is open for an instant, and the output grows meanwhile, so look often.
                    Site.soon().pollInterval(Duration.ofMillis(10)).until(() -> {
                        long hit = site.number(
                                "select count(pg_terminate_backend(pid)) from pg_stat_activity where application_name like 'nightshift-%' and xact_start is not null");
                        return working.process().waitFor(hit > 0 ? 1 : 0, TimeUnit.SECONDS)
                                || stopAfterFailure(working);
                    });
                    working.exits(1, 5);
                }
                case DATABASE_RESTART -> {
                    cluster.restartImmediately();
                    Site.soon().until(() -> !working.isAlive() || stopAfterFailure(working));
                    working.exits(1, 5);
                }
                case FULL_DISK -> {
                    Site.soon().until(() -> {
                        disk.fill();
                        return working.process().waitFor(200, TimeUnit.MILLISECONDS);
                    });
                    assertThat(working.exits(1)).containsPattern("No space left|disk is full|I/O error");
                    disk.free();
                }
            }
            return null;
        }

        /** The siblings of a failed flow or partition go on, as the standard has it, and here they have no end. */
        private boolean stopAfterFailure(Child working) {
            boolean failed = shape.streams > 1
                    && site.number(
                                    "select count(*) from batch_failure where execution_id = (select max(id) from batch_job_execution)")
                            > 0;
            if (failed) {
                working.signal("TERM");
            }
            return failed;
        }

        private Child freeze(Child frozen) {
            frozen.signal("STOP");
            if (site.isSqlite()) {
                start().exits(4);
                frozen.signal("CONT");
                return frozen;
            }
            Site.soon()
                    .until(() -> site.number(
                                    "select count(*) from batch_job_execution where ended_at is null and heartbeat_at > clock_timestamp() - interval '1 second'")
                            == 0);
            Child successor = start();
            site.awaitProgress(successor);
            frozen.signal("CONT");
            frozen.exits(1);
            return successor;
        }
    }
}
