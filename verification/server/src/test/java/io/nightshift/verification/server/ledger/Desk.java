package io.nightshift.verification.server.ledger;

import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.verification.server.stage.Sql;
import jakarta.ejb.Stateless;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Duration;
import javax.sql.DataSource;

/** Business code in container-managed transactions. */
@Stateless
public class Desk {
    @PersistenceContext
    EntityManager entities;

    @Inject
    JobLauncher launcher;

    @Inject
    Event<JobRequest> requests;

    @Inject
    @Named("orders")
    DataSource orders;

    public long archivedSum() throws Exception {
        return new Sql(orders::getConnection).number("select sum(n) from archive");
    }

    public void store(String run, long n) {
        entities.persist(new Entry(run, n));
    }

    /** Writes, launches, and holds its transaction open for a while. */
    public Launch storeAndLaunch(String run, JobRequest request, Duration hold) throws InterruptedException {
        store(run, 1);
        entities.flush();
        Launch launch = launcher.start(request);
        Thread.sleep(hold.toMillis());
        return launch;
    }

    public void launchOnCommit(JobRequest request) {
        requests.fire(request);
    }
}
