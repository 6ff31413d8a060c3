create table member (
    id bigint primary key,
    name text not null,
    email text not null,
    status text not null,
    status_since date not null,
    last_visit date not null,
    version bigint not null default 0
);
create index member_status_since on member (status_since, id);

create table purchase (
    member_id bigint not null references member (id) on delete cascade,
    amount_cents bigint not null,
    purchased_on date not null
);
create index purchase_member on purchase (member_id);

create table member_rank (
    member_id bigint primary key references member (id) on delete cascade,
    spent_cents bigint not null,
    position bigint not null,
    tier text,
    ranked_on date not null
);

create table outbox (
    member_id bigint not null references member (id) on delete cascade,
    queued_on date not null,
    recipient text not null,
    body text not null
);
create index outbox_member on outbox (member_id);
