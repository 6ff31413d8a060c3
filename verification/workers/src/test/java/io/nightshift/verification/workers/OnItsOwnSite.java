package io.nightshift.verification.workers;

import io.nightshift.testkit.Database;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a repository and processes of its own, and each class a broker. */
abstract class OnItsOwnSite {
    static TestBroker broker;

    @TempDir
    Path directory;

    Site site;

    @BeforeAll
    static void startBroker(@TempDir Path journal) throws IOException {
        broker = new TestBroker(journal);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @BeforeEach
    void open() {
        site = new Site(Database.POSTGRESQL.newUrl(), broker, directory);
    }

    @AfterEach
    void close() {
        if (site != null) {
            site.close();
        }
    }
}
