create schema app;
create table app.numbers (item integer, quantity integer);
create table app.orders (orderid serial primary key, itemid integer, quantity integer);
create table app.inventory (itemid integer primary key, quantity integer not null);
insert into app.inventory values (1, 100);
insert into app.numbers select generate_series(1, 20), 10;

create table archive (n bigint);
