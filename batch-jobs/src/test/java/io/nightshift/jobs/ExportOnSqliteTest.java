package io.nightshift.jobs;

final class ExportOnSqliteTest extends ExportTest {}
