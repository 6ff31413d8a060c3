package io.nightshift.persistence.internal.sqlite;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.sqlite.jdbc4.JDBC4PreparedStatement;
import org.sqlite.jdbc4.JDBC4Statement;

/** Statements that run through their connection's turn. The driver's other execute methods call the ones here. */
final class TurnTakingStatements {
    private TurnTakingStatements() {}

    static final class Plain extends JDBC4Statement {
        private final TurnTakingConnection connection;

        Plain(TurnTakingConnection connection) {
            super(connection);
            this.connection = connection;
        }

        @Override
        public boolean execute(String sql) throws SQLException {
            return connection.execute(TurnTakingConnection.writes(sql), () -> super.execute(sql));
        }

        @Override
        public ResultSet executeQuery(String sql) throws SQLException {
            return connection.execute(TurnTakingConnection.writes(sql), () -> super.executeQuery(sql));
        }

        @Override
        public long executeLargeUpdate(String sql) throws SQLException {
            return connection.execute(true, () -> super.executeLargeUpdate(sql));
        }

        @Override
        public long[] executeLargeBatch() throws SQLException {
            return connection.execute(true, super::executeLargeBatch);
        }
    }

    static final class Prepared extends JDBC4PreparedStatement {
        private final TurnTakingConnection connection;
        private final boolean writes;

        Prepared(TurnTakingConnection connection, String sql) throws SQLException {
            super(connection, sql);
            this.connection = connection;
            this.writes = TurnTakingConnection.writes(sql);
        }

        @Override
        public boolean execute() throws SQLException {
            return connection.execute(writes, super::execute);
        }

        @Override
        public ResultSet executeQuery() throws SQLException {
            return connection.execute(writes, super::executeQuery);
        }

        @Override
        public long executeLargeUpdate() throws SQLException {
            return connection.execute(writes, super::executeLargeUpdate);
        }

        @Override
        public long[] executeLargeBatch() throws SQLException {
            return connection.execute(writes, super::executeLargeBatch);
        }
    }
}
