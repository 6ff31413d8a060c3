package io.nightshift.verification.workers.app;

import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemProcessor;
import io.nightshift.parameter.JobParameters;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.nio.file.Files;

/**
 * Waits {@code wait} ms for each item, and a long time while the file {@code slow} exists, so that a fault is sure to
 * land in mid-work. Refuses the multiples of {@code bad}, and fails once on each multiple of {@code flaky}.
 */
@Named("pace")
@Dependent
public class Pace implements ItemProcessor<Long, Long> {
    private static final long SLOW_MILLIS = 20;

    private long lastFailed;

    @Inject
    JobParameters parameters;

    @Override
    public Long process(Long number) throws InterruptedException {
        if (parameters.has("wait")) {
            Thread.sleep(parameters.getLong("wait"));
        }
        if (parameters.has("slow") && Files.exists(parameters.getPath("slow"))) {
            Thread.sleep(SLOW_MILLIS);
        }
        if (parameters.has("bad") && number % parameters.getLong("bad") == 0) {
            throw new BadItemException(number + " is a bad number");
        }
        if (parameters.has("flaky") && number % parameters.getLong("flaky") == 0 && number > lastFailed) {
            lastFailed = number;
            throw new IllegalStateException("not now");
        }
        return number;
    }
}
