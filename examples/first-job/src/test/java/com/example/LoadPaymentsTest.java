package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LoadPaymentsTest {

    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE);

    @Test
    void loadsEachGoodLineOnceWhereverItIsInterrupted() throws IOException {
        Path input = jobs.directory().resolve("payments.txt");
        Files.write(input, List.of("A-1 1250", "A-2 twelve", "A-3 99"));

        jobs.assertRestartable(JobRequest.of("load-payments").with("input", input));

        assertEquals(List.of("A-1|1250", "A-3|99"), jobs.query("select * from payment order by account"));
    }
}
