package io.nightshift.spi;

import io.nightshift.item.ItemWriter;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A writer that can say a chunk's whole write as one statement, which the runtime then sends to PostgreSQL together
 * with the checkpoint and the commit. That saves two round trips in three, which tells when chunks are small.
 *
 * <p>If the database refuses the statement, nothing is committed and {@link #write} gets the same items. So the
 * writer's checkpoint must not depend on which items it wrote.
 *
 * @param <T> the items
 */
public interface StatementWriter<T> extends ItemWriter<T> {
    /** The statement that does what {@link #write} would do, without running it; empty if there is none. */
    Optional<Write> statementFor(List<? extends T> items) throws Exception;

    /** An INSERT, UPDATE or DELETE on the job's database that may stand in a WITH clause. */
    interface Write {
        String sql();

        /** Sets the parameters, from the first on, and returns how many there are. */
        int bind(PreparedStatement statement) throws SQLException;
    }
}
