package io.nightshift.benchmark;

import java.util.List;
import java.util.stream.Stream;

/**
 * Spring Batch, run from plain jars, which start faster than a nested one.
 *
 * @param sameFlags whether it gets Nightshift's JVM flags and a class-data archive, instead of the JVM's defaults
 */
record SpringContender(
        Checkout checkout, String name, boolean jpa, boolean sameFlags, String job, List<String> settings)
        implements Contender {
    SpringContender(Checkout checkout, boolean jpa, String job, String... settings) {
        this(checkout, "Spring Batch" + (jpa ? " with JPA" : ""), jpa, false, job, List.of(settings));
    }

    SpringContender withSameFlags() {
        return new SpringContender(checkout, name + ", same JVM flags", jpa, true, job, settings);
    }

    SpringContender variant(String label, String setting) {
        List<String> all = Stream.concat(settings.stream(), Stream.of(setting)).toList();
        return new SpringContender(checkout, name + ", " + label, jpa, sameFlags, job, all);
    }

    @Override
    public ProcessBuilder process(Database database, int round) {
        String module = jpa ? "spring-batch-jpa" : "spring-batch";
        ProcessBuilder process = checkout.peer(module, List.of());
        List<String> command = process.command();
        if (sameFlags) {
            String archive = (round == 0 ? "-XX:ArchiveClassesAtExit=" : "-XX:SharedArchiveFile=")
                    + checkout.scratch().resolve(module + ".jsa");
            command.addAll(1, List.of("@" + checkout.jvmOptions(), archive));
        }
        command.add("--spring.profiles.active=" + job);
        command.add("--spring.datasource.url=" + database.url());
        if (round == 0) {
            command.add("--spring.batch.jdbc.initialize-schema=always");
        }
        settings.forEach(setting -> command.add("--" + setting));
        command.add("round=" + round);
        return process;
    }

    @Override
    public String completedExecutions() {
        return "select text 'job', create_time, end_time from batch_job_execution where exit_code = 'COMPLETED'";
    }
}
