package io.nightshift.benchmark;

import java.util.List;
import java.util.Locale;

/** The results as SVG bars. Each workload has a scale of its own, set by its slowest contender. */
final class Chart {
    private static final int ROW = 20;
    private static final int LABELS = 300;
    private static final int LONGEST_BAR = 400;

    private final StringBuilder shapes = new StringBuilder();
    private int bottom;

    void add(Workload workload, List<Lane> lanes) {
        var time = Report.compared(workload);
        double slowest =
                lanes.stream().mapToDouble(lane -> lane.median(time)).max().orElseThrow();
        bottom += ROW + ROW / 2;
        draw("<text x='10' y='%d' font-weight='bold'>%s</text>", bottom, workload.title());
        for (Lane lane : lanes) {
            bottom += ROW;
            long width = Math.round(LONGEST_BAR * lane.median(time) / slowest);
            String colour = lane.name().startsWith("Nightshift") ? "#2f5fd0" : "#aab";
            draw("<text x='%d' y='%d' text-anchor='end'>%s</text>", LABELS - 8, bottom, lane.name());
            draw("<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>", LABELS, bottom - 12, width, colour);
            draw("<text x='%d' y='%d'>%.2f s</text>", LABELS + width + 6, bottom, lane.median(time));
        }
    }

    String svg() {
        return """
                <svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>
                <rect width='100%%' height='100%%' fill='white'/>
                %s</svg>
                """.formatted(LABELS + LONGEST_BAR + 70, bottom + ROW, shapes);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
    private void draw(String shape, Object... values) {
        shapes.append(String.format(Locale.ROOT, shape, values)).append('\n');
    }
}
