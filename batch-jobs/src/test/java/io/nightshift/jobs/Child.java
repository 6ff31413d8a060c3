package io.nightshift.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.explore.Failure;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Runs a job in a JVM of its own with a small heap, and prints how it ended. */
public final class Child {
    private Child() {}

    /** Takes the database, a ready job's name or a class that supplies a request, and the parameters. */
    public static void main(String[] arguments) throws Exception {
        JobRequest request = arguments[1].contains(".")
                ? (JobRequest) Class.forName(arguments[1])
                        .asSubclass(Supplier.class)
                        .getConstructor()
                        .newInstance()
                        .get()
                : JobRequest.of(arguments[1]);
        for (String parameter : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            request = request.with(
                    parameter.substring(0, parameter.indexOf('=')), parameter.substring(parameter.indexOf('=') + 1));
        }
        try (Nightshift nightshift = Nightshift.builder()
                .database(arguments[0])
                .set("lease", System.getProperty("lease", "30s"))
                .start()) {
            LaunchResult result = nightshift.launcher().run(request);
            System.out.println(
                    result instanceof LaunchResult.Finished finished
                            ? finished.execution().status() + " "
                                    + finished.execution().failures().stream()
                                            .map(Failure::message)
                                            .toList()
                            : result);
        }
    }

    public static Process start(List<String> options, String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(Child.class.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    /** All that it prints. */
    public static String run(String... arguments) throws IOException {
        return new String(start(List.of(), arguments).getInputStream().readAllBytes(), UTF_8);
    }
}
