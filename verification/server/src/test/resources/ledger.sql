create table entry (id text, run text not null, n bigint check (n > 0), tx bigint default txid_current());
create table member (id bigint primary key, name text, statement text default current_query());
create table source (n bigint primary key);
insert into source select generate_series(1, 10000);
create table copied (n bigint);

-- Notes the transaction of each checkpoint, from the moment that the repository has made its table.
create table checkpoint (tx bigint default txid_current(), client text default current_setting('application_name'));
create function note_checkpoint() returns trigger language plpgsql as
  'begin insert into public.checkpoint default values; return null; end';
create function watch_checkpoints() returns event_trigger language plpgsql as $$
begin
  if exists (select from pg_event_trigger_ddl_commands() where object_identity = 'nightshift.batch_step_execution') then
    create trigger checkpoints after update of reader_checkpoint on nightshift.batch_step_execution
      for each row execute function public.note_checkpoint();
  end if;
end $$;
create event trigger repository_made on ddl_command_end when tag in ('CREATE TABLE') execute function watch_checkpoints();
