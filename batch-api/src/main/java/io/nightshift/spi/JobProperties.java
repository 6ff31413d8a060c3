package io.nightshift.spi;

/** The job and step properties through which job XML asks for what the standard lacks. */
public final class JobProperties {
    /** Job: one line for listings. */
    public static final String DESCRIPTION = "nightshift.description";

    /** Job: the ref of a {@link io.nightshift.parameter.ParametersValidator}. */
    public static final String VALIDATOR = "nightshift.validator";

    /** Job: {@code true} allows one live execution, whatever the parameters. */
    public static final String EXCLUSIVE = "nightshift.exclusive";

    /** Job or step: a duration ({@code 500ms}, {@code 30s}, {@code 10m}, {@code 2h}) after which the job fails. */
    public static final String TIMEOUT = "nightshift.timeout";

    /** Step: {@code true} narrows a plain Jakarta writer's failure down to the item, as is done for typed writers. */
    public static final String ISOLATE = "nightshift.isolate";

    /** Step: how often an isolating step tries one item, the first try included. Default 3. */
    public static final String RETRY_ATTEMPTS = "nightshift.retry.attempts";

    /** Step: the duration to wait before a first retry; it doubles with each further one. Default none. */
    public static final String RETRY_BACKOFF = "nightshift.retry.backoff";

    /** Step: the longest wait before a retry. Default {@code 30s}. */
    public static final String RETRY_MAX_BACKOFF = "nightshift.retry.max-backoff";

    /** Step: how many items are processed at once, outside the chunk's transaction. Default 1. */
    public static final String CONCURRENCY = "nightshift.concurrency";

    /** Step: keys, separated by commas, that are copied from its context to the job's when it completes. */
    public static final String PROMOTE = "nightshift.promote";

    /** Step: {@code 1} runs a step that has a {@code partition} element as a plain step. */
    public static final String PARTITIONS = "nightshift.partitions";

    /** Step: the standard's time limit for one transaction, in seconds; 0 for none. Default 180 for a chunk, none for a tasklet. */
    public static final String TRANSACTION_TIMEOUT = "jakarta.transaction.global.timeout";

    /** The ref of the batchlet that runs the job named by its property {@code job}; its other properties are the parameters. */
    public static final String JOB_STEP = "nightshift.job";

    private JobProperties() {}
}
