package io.nightshift.benchmark;

import java.nio.file.Path;

/** Where the programs are. */
record Checkout(Path root) {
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

    String java() {
        return Path.of(javaHome(), "bin", "java").toString();
    }
}
