package io.nightshift.jobs.jdbc;

final class JdbcOnSqliteTest extends JdbcTest {}
