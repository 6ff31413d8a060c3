package io.nightshift.benchmark;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Spring Batch, run from plain jars, which start faster than a nested one.
 *
 * @param sameFlags whether it gets Nightshift's JVM flags and a class-data archive, instead of the JVM's defaults
 */
record SpringContender(Checkout checkout, boolean jpa, boolean sameFlags, String job, List<String> settings)
        implements Contender {
    /** The peer with the JVM's defaults, and with Nightshift's flags. */
    static Stream<Contender> both(Checkout checkout, boolean jpa, String job, String... settings) {
        return Stream.of(false, true).map(same -> new SpringContender(checkout, jpa, same, job, List.of(settings)));
    }

    @Override
    public String name() {
        return "Spring Batch" + (jpa ? " with JPA" : "") + (sameFlags ? ", same JVM flags" : "");
    }

    @Override
    public ProcessBuilder process(Database database, int round) {
        String module = jpa ? "spring-batch-jpa" : "spring-batch";
        var process = new ProcessBuilder(checkout.java());
        List<String> command = process.command();
        if (sameFlags) {
            command.add("@" + checkout.jvmOptions());
            command.add((round == 0 ? "-XX:ArchiveClassesAtExit=" : "-XX:SharedArchiveFile=")
                    + checkout.scratch().resolve(module + ".jsa"));
        }
        command.addAll(List.of("-jar", checkout.peerJar(module).toString()));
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
    public boolean recorded(Database database, int round) throws SQLException {
        return database.completedExecutions("public") == round + 1;
    }
}
