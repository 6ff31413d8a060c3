package io.nightshift.jobs.jpa;

import io.nightshift.testkit.Database;

final class JpaOnPostgresTest extends JpaTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }
}
