package io.nightshift.jobs.internal.sql;

/** How many rows to fetch next: few at first, and then as many as the size of those so far allows. */
public final class PageSize {
    private static final int FIRST = 10;
    private static final long MOST_CHARACTERS = 2_000_000;

    private final int most;
    private int size;
    private int rows;
    private long characters;

    public PageSize(int most) {
        this.most = most;
        size = Math.min(most, FIRST);
    }

    public int get() {
        return size;
    }

    /** Counts a fetched row, and returns whether it was the last of its page. */
    public boolean add(Fetched row) {
        characters += row.weight();
        if (++rows < size) {
            return false;
        }
        size = (int) Math.max(1, Math.min(most, MOST_CHARACTERS * rows / Math.max(1, characters)));
        rows = 0;
        characters = 0;
        return true;
    }
}
