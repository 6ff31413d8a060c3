package io.nightshift.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.explore.StepSummary;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import io.nightshift.spi.StepObserver;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A JUnit 6 extension that runs jobs on the real runtime and a throwaway database.
 *
 * <p>Register it in a static field with {@code @RegisterExtension}, and the class's tests share one runtime. Each test
 * begins with an empty repository, an empty {@link #directory} and only the tables that the set-up scripts make;
 * application-scoped beans live on. A JVM has one runtime at a time, so such tests cannot run in parallel.
 */
public final class JobTester
        implements BeforeAllCallback, BeforeTestExecutionCallback, AfterEachCallback, AfterAllCallback, AutoCloseable {

    private static final int DEFAULT_INTERRUPTIONS = 12;
    private static final int REJECTS_PAGE = 1000;

    private final List<Consumer<Nightshift.Builder>> settings = new ArrayList<>();
    private final List<String> scripts = new ArrayList<>();
    private final Saboteur saboteur = new Saboteur();
    private final Database defaultDatabase;
    private Database database;
    private int interruptions = DEFAULT_INTERRUPTIONS;
    private int openClasses;
    private @Nullable Sandbox sandbox;
    private @Nullable Database sandboxDatabase;
    private boolean prepared;
    private boolean used;

    private JobTester(Database database) {
        this.defaultDatabase = database;
        this.database = database;
    }

    /** A tester whose runtime has the beans and jobs on the class path. */
    public static JobTester on(Database database) {
        return new JobTester(database);
    }

    /** Adds bean or entity classes that class path scanning would not find. */
    public JobTester beans(Class<?>... classes) {
        return configure(builder -> builder.beans(classes));
    }

    /**
     * Changes the runtime's settings. The database stays the throwaway one. No settings come from the environment or
     * {@code nightshift.properties}, which may name real databases.
     */
    public synchronized JobTester configure(Consumer<Nightshift.Builder> change) {
        requireUnused("configure");
        close();
        settings.add(change);
        return this;
    }

    /** Adds SQL statements, separated by semicolons, that set the database up for each test. */
    public synchronized JobTester setUp(String script) {
        requireUnused("setUp");
        prepared = false;
        scripts.add(script);
        return this;
    }

    /** As {@link #setUp}, from a UTF-8 file on the class path. */
    public JobTester setUpFrom(String resource) {
        try (InputStream in = Thread.currentThread().getContextClassLoader().getResourceAsStream(resource)) {
            if (in == null) {
                throw new IllegalArgumentException("There is no '" + resource + "' on the class path.");
            }
            return setUp(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** How often {@link #assertRestartable} interrupts a step at each kind of point: 12 by default, at least 2. */
    public JobTester interruptions(int most) {
        if (most < 2) {
            throw new IllegalArgumentException("The check needs at least 2 interruptions, but was given " + most + ".");
        }
        interruptions = most;
        return this;
    }

    /** Runs the current test on this database. Call it first; a change of database restarts the runtime. */
    public synchronized JobTester use(Database other) {
        if (other != database) {
            requireUnused("use");
            database = other;
        }
        prepare();
        return this;
    }

    /** Runs or resumes a job, and returns its execution however that ends. Fails the test if the job does not run. */
    public ExecutionSummary run(JobRequest request) {
        return Launches.finished(launch(request));
    }

    public ExecutionSummary run(String jobName) {
        return run(JobRequest.of(jobName));
    }

    public ExecutionSummary run(Job job) {
        return run(JobRequest.of(job));
    }

    /** As {@link #run}, but fails the test, with the cause, unless the job completes. */
    public ExecutionSummary complete(JobRequest request) {
        return Launches.completed(launch(request));
    }

    public ExecutionSummary complete(String jobName) {
        return complete(JobRequest.of(jobName));
    }

    public ExecutionSummary complete(Job job) {
        return complete(JobRequest.of(job));
    }

    /** Runs one step of a deployed job. For parameters, give {@link JobRequest#ofStep} to {@link #run}. */
    public StepSummary runStep(String jobName, String step) {
        return run(JobRequest.ofStep(jobName, step)).step(step);
    }

    /** Runs or resumes a step that was built in Java. */
    public StepSummary runStep(Step step) {
        return run(new JobBuilder("only." + step.name()).start(step).build()).step(step.name());
    }

    /** Returns whatever comes of the request, a refusal too. */
    public LaunchResult launch(JobRequest request) {
        return nightshift().launcher().run(request);
    }

    /** Runs single artifacts in a step whose job has these parameters. */
    public StepBench inStep(Map<String, ?> parameters) {
        return new StepBench(nightshift().launcher(), parameters);
    }

    /** Fails the next step that writes its item of this number, from 1, after the write and before the commit. */
    public void failAtItem(long number) {
        inject(Fault.at(StepObserver.Point.WRITE, number));
    }

    /** Arms a fault for the rest of the test. The test fails if it never strikes. */
    public void inject(Fault fault) {
        saboteur.arm(fault);
    }

    /**
     * Checks that a job gives the same result wherever it is interrupted.
     *
     * <p>The job runs once undisturbed. Then, again and again from the present state, it is failed at a read, a write,
     * or just before or after a commit, and resumed. Each time, the rows of all tables and the files in
     * {@link #directory} must come out the same. Row order and generated keys do not count. The job's result stays.
     *
     * @return the number of interruptions
     */
    public int assertRestartable(JobRequest request) {
        return checkRestarts(request, sandbox()::content);
    }

    /** As {@link #assertRestartable(JobRequest)}, comparing only the text of what the function returns after each run. */
    public int assertRestartable(JobRequest request, Supplier<? extends List<?>> result) {
        return checkRestarts(
                request,
                () -> Map.of(
                        "result", result.get().stream().map(String::valueOf).toList()));
    }

    /** Runs SQL statements, separated by semicolons, and commits. */
    public void execute(String script) {
        sandbox().sql().execute(script);
    }

    /** A query's rows, each as its values joined by {@code |}, such as {@code 7|Member 7|null}. */
    public List<String> query(String query) {
        return sandbox().sql().lines(query);
    }

    /** The whole number that a query gives. */
    public long queryNumber(String query) {
        List<String> rows = query(query);
        if (rows.size() != 1 || !rows.get(0).matches("-?\\d+")) {
            throw new AssertionError("Expected one whole number, but found " + rows + " for: " + query);
        }
        return Long.parseLong(rows.get(0));
    }

    /** The items skipped by this execution and by those that it resumes. */
    public List<Reject> rejects(ExecutionSummary execution) {
        var all = new ArrayList<Reject>();
        List<Reject> page;
        do {
            long after = all.isEmpty() ? 0 : all.getLast().id();
            page = nightshift().explorer().rejects(execution.executionId(), after, REJECTS_PAGE);
        } while (all.addAll(page));
        return all;
    }

    /** A temporary directory for the test's input and output files. */
    public Path directory() {
        return sandbox().directory();
    }

    /** The throwaway database's JDBC URL, which another process may use too. */
    public String url() {
        return sandbox().url();
    }

    public Nightshift nightshift() {
        return sandbox().nightshift();
    }

    @Override
    public synchronized void beforeAll(ExtensionContext context) {
        openClasses++;
    }

    /** Code under test that asked {@code BatchRuntime} first would otherwise boot a runtime on the real database. */
    @Override
    public void beforeTestExecution(ExtensionContext context) {
        prepare();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (context.getExecutionException().isPresent()) {
            // The test's own failure says more than a fault that it never came to.
            saboteur.disarm();
        }
        endTest();
    }

    synchronized void endTest() {
        List<Fault> idle = saboteur.disarm();
        prepared = false;
        used = false;
        database = defaultDatabase;
        // Closing stops what the test left running.
        if (sandbox != null && (openClasses == 0 || !sandbox.isIdle())) {
            close();
        }
        if (!idle.isEmpty()) {
            throw new AssertionError("No step came to the failure injected " + idle.get(0) + ".");
        }
    }

    @Override
    public synchronized void afterAll(ExtensionContext context) {
        if (--openClasses == 0) {
            close();
        }
    }

    /** Stops the runtime. JUnit does this for a registered tester. */
    @Override
    public synchronized void close() {
        Sandbox open = sandbox;
        sandbox = null;
        prepared = false;
        used = false;
        if (open != null) {
            open.close();
        }
    }

    private int checkRestarts(JobRequest request, Supplier<Map<String, List<String>>> result) {
        if (!saboteur.disarm().isEmpty()) {
            throw new IllegalStateException("The check injects its own failures. Do not arm others before it.");
        }
        return new RestartCheck(sandbox(), saboteur, request, result).run(interruptions);
    }

    private void requireUnused(String method) {
        if (used) {
            throw new IllegalStateException("The test has already used its database. Call " + method + "(...) first.");
        }
    }

    private synchronized Sandbox sandbox() {
        Sandbox ready = prepare();
        used = true;
        return ready;
    }

    private synchronized Sandbox prepare() {
        if (sandboxDatabase != database) {
            close();
        }
        if (sandbox == null) {
            Nightshift.Builder builder =
                    Nightshift.builder().ignoreAmbientSettings().observe(saboteur);
            settings.forEach(change -> change.accept(builder));
            sandbox = new Sandbox(database, builder);
            sandboxDatabase = database;
        } else if (!prepared) {
            sandbox.wipe();
        }
        if (!prepared) {
            scripts.forEach(sandbox.sql()::execute);
            prepared = true;
        }
        return sandbox;
    }
}
