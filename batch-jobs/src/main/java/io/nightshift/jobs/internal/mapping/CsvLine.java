package io.nightshift.jobs.internal.mapping;

/** An item that already is a line of CSV, exactly as the CSV writer would spell it. */
public interface CsvLine {
    /** In UTF-8, ending in LF. No cell of it needs a guard. */
    byte[] bytes();

    char separator();

    Header columns();

    /** Its values, for whoever cannot use the bytes. */
    Row row();
}
