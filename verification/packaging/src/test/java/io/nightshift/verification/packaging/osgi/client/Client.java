package io.nightshift.verification.packaging.osgi.client;

import io.nightshift.job.JobBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.tasklet.RepeatStatus;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** A bundle that sees only the API. It runs a ready job, then one of its own, which publishes where the API came from. */
public final class Client implements BundleActivator {
    @Override
    public void start(BundleContext context) {
        JobLauncher launcher = context.getService(context.getServiceReference(JobLauncher.class));
        check(launcher.run(JobRequest.of("import-csv")
                .with("input", context.getProperty("members"))
                .with("table", "member")
                .with("create", true)));

        var announce = new StepBuilder("announce").tasklet(step -> {
            context.registerService(
                    String.class, FrameworkUtil.getBundle(JobLauncher.class).getSymbolicName(), null);
            return RepeatStatus.FINISHED;
        });
        check(launcher.run(
                JobRequest.of(new JobBuilder("own").start(announce.build()).build())));
    }

    private static void check(LaunchResult result) {
        if (!(result instanceof LaunchResult.Finished finished
                && finished.execution().failures().isEmpty())) {
            throw new IllegalStateException(result.toString());
        }
    }

    @Override
    public void stop(BundleContext context) {}
}
