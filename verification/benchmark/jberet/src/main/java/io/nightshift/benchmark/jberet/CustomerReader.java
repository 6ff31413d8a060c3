package io.nightshift.benchmark.jberet;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.api.chunk.AbstractItemReader;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

public class CustomerReader extends AbstractItemReader {
    @Inject
    @BatchProperty
    String input;

    private Iterator<CsvRecord> records = Collections.emptyIterator();
    private int read;

    @Override
    public void open(@Nullable Serializable checkpoint) throws IOException {
        read = checkpoint == null ? 0 : (Integer) checkpoint;
        CsvReader<CsvRecord> file = CsvReader.builder().ofCsvRecord(Path.of(input));
        file.skipLines(1 + read);
        records = file.iterator();
    }

    @Override
    public @Nullable Object readItem() {
        if (!records.hasNext()) {
            return null;
        }
        read++;
        return records.next();
    }

    @Override
    public Serializable checkpointInfo() {
        return read;
    }
}
