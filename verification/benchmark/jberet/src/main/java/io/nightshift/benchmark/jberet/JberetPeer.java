package io.nightshift.benchmark.jberet;

import com.zaxxer.hikari.HikariDataSource;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jberet.operations.JobOperatorImpl;
import org.jberet.repository.JdbcRepository;
import org.jberet.runtime.JobExecutionImpl;
import org.jberet.se.BatchSEEnvironment;
import org.jberet.spi.BatchEnvironment;

/** Runs {@code URL load FILE CHUNK} or {@code URL launches COUNT}. */
public final class JberetPeer {
    static final HikariDataSource POOL = new HikariDataSource();

    private JberetPeer() {}

    public static void main(String[] args) throws InterruptedException {
        Logger.getLogger("").setLevel(Level.WARNING);
        POOL.setJdbcUrl(args[0]);
        POOL.setMinimumIdle(1);
        POOL.addDataSourceProperty("reWriteBatchedInserts", "true");
        var operator = new JobOperatorImpl(pooledEnvironment());
        boolean load = args[1].equals("load");
        var parameters = new Properties();
        if (load) {
            parameters.putAll(Map.of("input", args[2], "chunk", args[3]));
        }
        for (int left = load ? 1 : Integer.parseInt(args[2]); left > 0; left--) {
            long id = operator.start(load ? "load" : "hello", parameters);
            ((JobExecutionImpl) operator.getJobExecution(id)).awaitTermination(1, TimeUnit.HOURS);
        }
        System.exit(0);
    }

    /** Outside a server, JBeret's repository would open a connection for each statement. */
    private static BatchEnvironment pooledEnvironment() {
        var plain = new BatchSEEnvironment();
        var repository = new JdbcRepository(POOL, new Properties());
        return (BatchEnvironment) Proxy.newProxyInstance(
                JberetPeer.class.getClassLoader(),
                new Class<?>[] {BatchEnvironment.class},
                (proxy, method, arguments) ->
                        method.getName().equals("getJobRepository") ? repository : method.invoke(plain, arguments));
    }
}
