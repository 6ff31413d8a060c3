package io.nightshift.jobs;

import io.nightshift.testkit.Database;

final class ExportOnPostgresTest extends ExportTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }
}
