package io.nightshift.benchmark;

import java.nio.file.Path;
import java.util.List;

/**
 * Where the programs are.
 *
 * @param javaOptions what every contender's JVM gets
 */
record Checkout(Path root, List<String> javaOptions) {
    Path script() {
        return root.resolve("nightshift");
    }

    /** The JVM flags that the script uses. */
    Path jvmOptions() {
        return root.resolve("batch-launcher/jvm.options");
    }

    Path peerJar(String module) {
        return root.resolve("verification/benchmark/" + module + "/target/benchmark-" + module + ".jar");
    }

    /** Holds generated input and the last run's output. */
    Path scratch() {
        return root.resolve("verification/benchmark/target/scratch");
    }

    /** The peers run on the JVM that runs the benchmark, and so does the script. */
    String javaHome() {
        return System.getProperty("java.home");
    }

    ProcessBuilder peer(String module, List<String> arguments) {
        var process = new ProcessBuilder(Path.of(javaHome(), "bin", "java").toString());
        process.command().addAll(javaOptions);
        process.command().addAll(List.of("-jar", peerJar(module).toString()));
        process.command().addAll(arguments);
        return process;
    }
}
