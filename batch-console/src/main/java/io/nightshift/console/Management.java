package io.nightshift.console;

import io.nightshift.console.internal.RemoteControl;
import io.nightshift.console.internal.jmx.JobBean;
import io.nightshift.console.internal.jmx.OperationsBean;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobStatistics;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Registers the JMX beans {@code io.nightshift:type=Operations} and, for each job, {@code type=Job,name="JOB"}. */
public final class Management implements AutoCloseable {
    private final MBeanServer server;
    private final List<ObjectName> names = new ArrayList<>();

    public Management(ControlRoom room, MBeanServer server) throws JMException {
        this.server = server;
        register("type=Operations", new OperationsBean(new RemoteControl(room)));
        for (JobStatistics job : room.monitor().statistics()) {
            register("type=Job,name=" + ObjectName.quote(job.job()), new JobBean(room, job.job()));
        }
    }

    private void register(String properties, Object bean) throws JMException {
        names.add(server.registerMBean(bean, new ObjectName("io.nightshift:" + properties))
                .getObjectName());
    }

    @Override
    public void close() throws JMException {
        for (ObjectName name : names) {
            server.unregisterMBean(name);
        }
    }
}
