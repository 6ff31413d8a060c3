package io.nightshift.jobs.jpa;

final class JpaOnSqliteTest extends JpaTest {}
