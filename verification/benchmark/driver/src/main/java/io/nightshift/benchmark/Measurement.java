package io.nightshift.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * What one process cost.
 *
 * @param peakMegabytes its greatest resident size, or 0 where the system has no /proc
 */
record Measurement(int exitCode, double seconds, long peakMegabytes) {
    private static final int POLL_MILLIS = 25;

    static Measurement of(ProcessBuilder builder) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = builder.start();
        long kilobytes = 0;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            kilobytes = Math.max(kilobytes, highWaterMark(process));
        }
        return new Measurement(process.exitValue(), (System.nanoTime() - start) / 1e9, kilobytes / 1024);
    }

    private static long highWaterMark(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
