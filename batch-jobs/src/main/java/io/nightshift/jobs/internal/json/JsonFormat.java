package io.nightshift.jobs.internal.json;

import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.output.Format;

/** Writes one object on each line, alone or as the elements of an array. */
public record JsonFormat(boolean array) implements Format {
    @Override
    public void begin(StringBuilder out, Header columns) {
        out.append(array ? "[" : "");
    }

    @Override
    public void row(StringBuilder out, Header columns, Row values, long index) {
        if (array) {
            out.append(index == 0 ? "\n" : ",\n").append(Json.write(values));
        } else {
            out.append(Json.write(values)).append('\n');
        }
    }

    @Override
    public void end(StringBuilder out, long rows) {
        out.append(array ? "\n]\n" : "");
    }

    @Override
    public boolean hasFixedColumns() {
        return false;
    }
}
