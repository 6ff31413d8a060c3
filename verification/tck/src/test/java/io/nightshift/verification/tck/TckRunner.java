package io.nightshift.verification.tck;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs all of the TCK's SE tests, with no set-up, and writes the totals to the file that its argument names. */
public final class TckRunner {
    private TckRunner() {}

    public static void main(String[] args) throws IOException {
        var listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                                .selectors(DiscoverySelectors.selectPackage("com.ibm.jbatch.tck.tests.jslxml"))
                                .filters(ClassNameFilter.includeClassNamePatterns(
                                        System.getProperty("tck.classes", ".*Tests")))
                                .build(),
                        listener);
        TestExecutionSummary summary = listener.getSummary();
        try (var report = new PrintWriter(Files.newBufferedWriter(Path.of(args[0])))) {
            report.printf(
                    Locale.ROOT,
                    "passed=%d failed=%d aborted=%d disabled=%d%n",
                    summary.getTestsSucceededCount(),
                    summary.getTotalFailureCount(),
                    summary.getTestsAbortedCount(),
                    summary.getTestsSkippedCount());
            summary.printFailuresTo(report, 8);
        }
        System.exit(0);
    }
}
