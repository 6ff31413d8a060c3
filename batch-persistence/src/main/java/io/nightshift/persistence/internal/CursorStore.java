package io.nightshift.persistence.internal;

import java.util.Optional;

/** Remembers how far each schedule and trigger has got, for whichever process looks next. */
public final class CursorStore {
    private final Sessions sessions;

    CursorStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /** The position; a cursor that has none yet takes the given one. */
    public String get(String name, String initial) {
        return find(name).orElseGet(() -> {
            sessions.update(session -> session.execute(
                    "insert into " + session.table("batch_cursor")
                            + " (name, position) values (?1, ?2) on conflict do nothing",
                    name,
                    initial));
            return find(name).orElseThrow();
        });
    }

    /** Moves it, unless another process has since it was read. */
    public void move(String name, String from, String to) {
        sessions.update(session -> session.execute(
                "update " + session.table("batch_cursor") + " set position = ?3 where name = ?1 and position = ?2",
                name,
                from,
                to));
    }

    private Optional<String> find(String name) {
        return sessions.read(session ->
                session
                        .rows("select position, 0 from " + session.table("batch_cursor") + " where name = ?1", name)
                        .stream()
                        .findFirst()
                        .map(row -> (String) row[0]));
    }
}
