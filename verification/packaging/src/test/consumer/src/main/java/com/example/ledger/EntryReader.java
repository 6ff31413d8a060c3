package com.example.ledger;

import jakarta.batch.api.BatchProperty;
import jakarta.batch.api.chunk.AbstractItemReader;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.Serializable;

@Named
public class EntryReader extends AbstractItemReader {
    @Inject
    @BatchProperty
    Integer last;

    private int current;

    @Override
    public void open(Serializable checkpoint) {
        current = checkpoint == null ? 0 : (Integer) checkpoint;
    }

    @Override
    public Object readItem() {
        return current < last ? ++current : null;
    }

    @Override
    public Serializable checkpointInfo() {
        return current;
    }
}
