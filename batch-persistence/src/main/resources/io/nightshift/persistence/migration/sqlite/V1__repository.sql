-- A job with one set of identifying parameters. It completes at most once.
create table batch_job_instance (
    id integer primary key autoincrement,
    job_name text not null,
    -- Digest of the identifying parameters; null for a plain JobOperator start, which is always a new instance.
    job_key text,
    run_id bigint not null,
    -- Digest of the identifying parameters other than a daily date, and that date.
    series_key text,
    series_date text,
    -- Unique across repositories, for markers in other databases.
    uid text not null,
    -- The name under which the job is deployed, if it is, and its XML as last run.
    deployed_as text,
    definition text not null,
    restart_on text,
    -- How it ended, once a purge has removed its executions and its definition.
    purged_status text,
    purged_exit_code text,
    purged_started_at text,
    purged_ended_at text,
    created_at text not null
);
create unique index batch_job_instance_identity on batch_job_instance (job_name, job_key, run_id) where job_key is not null;
create index batch_job_instance_series on batch_job_instance (job_name, series_key, series_date, run_id) where series_key is not null;
create index batch_job_instance_name on batch_job_instance (job_name, id);

create table batch_job_execution (
    id integer primary key autoincrement,
    instance_id bigint not null references batch_job_instance (id),
    job_name text not null,
    status text not null,
    exit_code text,
    created_at text not null,
    started_at text,
    ended_at text,
    updated_at text not null,
    -- CRASH, SHUTDOWN or WINDOW, if one of those ended it.
    interruption text,
    -- Whether a later execution has taken up its instance.
    resumed boolean not null default false,
    owner text not null,
    owner_token text not null,
    owner_machine text not null,
    owner_pid bigint not null,
    lease_millis bigint not null
);
create index batch_job_execution_instance on batch_job_execution (instance_id, id);
create index batch_job_execution_name on batch_job_execution (job_name, id);
create index batch_job_execution_ended on batch_job_execution (ended_at, created_at);
create index batch_job_execution_unfinished on batch_job_execution (id) where status in ('FAILED', 'STOPPED') and not resumed;
create index batch_job_execution_status on batch_job_execution (status, id) where status <> 'COMPLETED' and ended_at is not null;
create unique index batch_job_execution_live on batch_job_execution (instance_id) where ended_at is null;

create table batch_job_parameter (
    execution_id bigint not null references batch_job_execution (id),
    position integer not null,
    name text not null,
    value text not null,
    type text not null,
    identifying boolean not null,
    defaulted boolean not null,
    primary key (execution_id, position)
);

-- One attempt at a step or partition. The attempt that is not superseded holds the state that a restart resumes,
-- so that counts and checkpoint change in one UPDATE.
create table batch_step_execution (
    id integer primary key autoincrement,
    execution_id bigint not null references batch_job_execution (id),
    instance_id bigint not null,
    step_name text not null,
    -- -1 for the step itself.
    partition_number integer not null,
    status text not null,
    exit_code text,
    started_at text not null,
    ended_at text,
    read_count bigint not null,
    write_count bigint not null,
    filter_count bigint not null,
    read_skip_count bigint not null,
    process_skip_count bigint not null,
    write_skip_count bigint not null,
    -- Skips as the skip limit counts them: a whole chunk skipped by a plain writer is one.
    skip_event_count bigint not null,
    commit_count bigint not null,
    rollback_count bigint not null,
    retry_count bigint not null,
    -- The totals of the attempts that this one resumes.
    earlier_read_count bigint not null,
    earlier_write_count bigint not null,
    earlier_skip_count bigint not null,
    earlier_skip_event_count bigint not null,
    earlier_retry_count bigint not null,
    progress double precision,
    notes text,
    superseded boolean not null,
    start_count integer not null,
    partition_plan text,
    -- The extra data source whose commit marker may be ahead of this row.
    marker_source text,
    reader_checkpoint blob,
    processor_checkpoint blob,
    writer_checkpoint blob,
    user_data blob,
    context blob
);
create index batch_step_execution_execution on batch_step_execution (execution_id);
create unique index batch_step_execution_state on batch_step_execution (instance_id, step_name, partition_number) where not superseded;

create table batch_job_context (
    instance_id bigint not null references batch_job_instance (id),
    name text not null,
    value blob not null,
    primary key (instance_id, name)
);

-- The files that an instance has read to their end.
create table batch_input (
    instance_id bigint not null references batch_job_instance (id),
    path text not null,
    step_name text not null,
    size bigint not null,
    crc32c bigint not null,
    primary key (instance_id, path)
);

create table batch_failure (
    id integer primary key autoincrement,
    execution_id bigint not null references batch_job_execution (id),
    step_name text,
    partition_number integer not null,
    message text not null,
    stack_trace text
);
create index batch_failure_execution on batch_failure (execution_id);

create table batch_reject (
    id integer primary key autoincrement,
    instance_id bigint not null references batch_job_instance (id),
    execution_id bigint not null,
    step_name text not null,
    phase text not null,
    position text not null,
    cause text not null,
    header text,
    content text
);
create index batch_reject_instance on batch_reject (instance_id, id);

-- What was logged on an execution's threads.
create table batch_log (
    id integer primary key autoincrement,
    execution_id integer not null references batch_job_execution (id),
    logged_at text not null,
    level text not null,
    step_name text not null,
    message text not null
);
create index batch_log_execution on batch_log (execution_id, id);

-- The last execution to take each named resource. It holds it until it ends.
create table batch_resource (
    name text primary key,
    execution_id integer not null references batch_job_execution (id)
);

-- One occasion on which a schedule or trigger asked for its job. Like an instance, it outlives a purge.
create table batch_firing (
    id integer primary key autoincrement,
    schedule text not null,
    firing_key text not null,
    job_name text not null,
    due_at text not null,
    variables text not null,
    state text not null,
    note text,
    instance_id integer references batch_job_instance (id),
    started_at text,
    resumes integer not null default 0,
    -- Whether deadline_at is a deadline that has yet to be judged.
    awaited boolean not null,
    deadline_at text not null,
    late boolean not null default false,
    version integer not null default 0,
    unique (schedule, firing_key)
);
create index batch_firing_schedule on batch_firing (schedule, id);
create index batch_firing_open on batch_firing (due_at) where state in ('WAITING', 'STARTED');
create index batch_firing_refused on batch_firing (id) where state = 'REFUSED';
create index batch_firing_awaited on batch_firing (deadline_at) where awaited;
create index batch_firing_instance on batch_firing (instance_id);

-- How far each schedule and trigger has got.
create table batch_cursor (
    name text primary key,
    position text not null
);

-- The webhook's outbox. due_at is the next attempt, or null if there will be none.
create table batch_notice (
    name text primary key,
    body text not null,
    attempts integer not null,
    created_at text not null,
    due_at text
);
create index batch_notice_due on batch_notice (due_at) where due_at is not null;
