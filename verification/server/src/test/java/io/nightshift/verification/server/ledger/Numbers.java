package io.nightshift.verification.server.ledger;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemReader;
import jakarta.inject.Named;

/** Reads 1 to 30. It is no bean, as many artifacts are not. */
@Named
public class Numbers implements ItemReader<Long> {
    private long position;

    @Override
    public void open(ExecutionContext checkpoint) {
        position = checkpoint.getLong("position", 0);
    }

    @Override
    public Long read() {
        return position < 30 ? ++position : null;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        checkpoint.put("position", position);
    }
}
