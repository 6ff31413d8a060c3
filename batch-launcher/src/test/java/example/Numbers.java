package example;

import io.nightshift.NightshiftException;
import io.nightshift.parameter.JobParameters;
import jakarta.batch.api.chunk.AbstractItemReader;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Counts from 1. Files in the directory {@code switches} steer it: with {@code broken} it fails at 35, and with {@code
 * slow} it crawls from 35 on, after it has created {@code reached}.
 */
public class Numbers extends AbstractItemReader {
    @Inject
    JobParameters parameters;

    private long last;

    @Override
    public void open(Serializable checkpoint) {
        last = checkpoint == null ? 0 : (Long) checkpoint;
    }

    @Override
    public Object readItem() throws IOException, InterruptedException {
        Path switches = parameters.getPath("switches");
        if (last >= 34 && Files.exists(switches.resolve("broken"))) {
            throw new NightshiftException("Number 35 is broken. Mend it.");
        }
        if (last >= 34 && Files.exists(switches.resolve("slow"))) {
            Files.writeString(switches.resolve("reached"), "");
            Thread.sleep(50);
        }
        return last < parameters.getLong("to") ? ++last : null;
    }

    @Override
    public Serializable checkpointInfo() {
        return last;
    }
}
