package io.nightshift.console.internal.pages;

import static java.util.Objects.requireNonNull;

import io.nightshift.operations.JobFlow;
import jakarta.batch.runtime.BatchStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A job's steps and decisions, laid out from left to right. Flows and splits show only in how the lines run. */
public record Graph(List<Box> boxes, List<Line> lines, int width, int height) {
    public static final int BOX_WIDTH = 168;
    public static final int BOX_HEIGHT = 52;
    private static final int COLUMN = BOX_WIDTH + 64;
    private static final int ROW = BOX_HEIGHT + 18;
    private static final int MARGIN = 4;

    /** How far a line that passes other columns swings out below them. */
    private static final int DETOUR = 60;

    /** A step or decision, with its top left corner. */
    public record Box(String id, boolean decision, int x, int y) {
        /** The id, cut to fit. */
        public String label() {
            return id.length() > 19 ? id.substring(0, 18) + "\u2026" : id;
        }
    }

    /** A transition as an SVG path, with the exit status that takes it unless that is the plain way on. */
    public record Line(String path, String label, int labelX, int labelY) {}

    private record Link(String from, String to, String on) {}

    static Graph of(JobFlow flow) {
        var leaves = new ArrayList<JobFlow.Node>();
        var links = new ArrayList<Link>();
        flatten(flow.nodes(), leaves, links);

        var columns = new HashMap<String, Integer>();
        // Each round settles at least one more column. A restart may enter a loop, so the rounds are bounded.
        for (int round = 0; round < leaves.size(); round++) {
            links.forEach(link -> columns.merge(
                    link.to(), Math.min(leaves.size(), columns.getOrDefault(link.from(), 0) + 1), Math::max));
        }
        Map<Integer, List<JobFlow.Node>> byColumn =
                leaves.stream().collect(Collectors.groupingBy(leaf -> columns.getOrDefault(leaf.id(), 0)));
        int rows = byColumn.values().stream().mapToInt(List::size).max().orElse(0);
        var boxes = new LinkedHashMap<String, Box>();
        for (JobFlow.Node leaf : leaves) {
            int column = columns.getOrDefault(leaf.id(), 0);
            List<JobFlow.Node> stack = requireNonNull(byColumn.get(column));
            boxes.put(
                    leaf.id(),
                    new Box(
                            leaf.id(),
                            leaf.kind() == JobFlow.Kind.DECISION,
                            MARGIN + column * COLUMN,
                            MARGIN + (rows - stack.size()) * ROW / 2 + stack.indexOf(leaf) * ROW));
        }
        List<Line> lines = links.stream()
                .map(link ->
                        line(requireNonNull(boxes.get(link.from())), requireNonNull(boxes.get(link.to())), link.on()))
                .toList();
        return new Graph(
                List.copyOf(boxes.values()),
                lines,
                boxes.values().stream()
                                .mapToInt(box -> box.x() + BOX_WIDTH)
                                .max()
                                .orElse(0)
                        + MARGIN,
                IntStream.concat(
                                        boxes.values().stream().mapToInt(box -> box.y() + BOX_HEIGHT),
                                        lines.stream().mapToInt(line -> line.labelY() + 8))
                                .max()
                                .orElse(0)
                        + MARGIN);
    }

    private static void flatten(List<JobFlow.Node> siblings, List<JobFlow.Node> leaves, List<Link> links) {
        for (JobFlow.Node node : siblings) {
            if (node.children().isEmpty()) {
                leaves.add(node);
            }
            flatten(node.children(), leaves, links);
            for (JobFlow.Edge edge : node.edges()) {
                siblings.stream()
                        .filter(sibling -> sibling.id().equals(edge.to()))
                        .flatMap(Graph::entries)
                        .forEach(to -> exits(node).forEach(from -> links.add(new Link(from, to, edge.on()))));
            }
        }
    }

    private static Stream<String> entries(JobFlow.Node node) {
        return node.children().isEmpty()
                ? Stream.of(node.id())
                : node.children().stream()
                        .limit(node.kind() == JobFlow.Kind.SPLIT ? Long.MAX_VALUE : 1)
                        .flatMap(Graph::entries);
    }

    private static Stream<String> exits(JobFlow.Node node) {
        return node.children().isEmpty()
                ? Stream.of(node.id())
                : node.children().stream()
                        .filter(child -> child.edges().isEmpty())
                        .flatMap(Graph::exits);
    }

    private static Line line(Box from, Box to, String on) {
        int x1 = from.x() + BOX_WIDTH;
        int y1 = from.y() + BOX_HEIGHT / 2;
        int y2 = to.y() + BOX_HEIGHT / 2;
        int swing = to.x() - from.x() == COLUMN ? 0 : DETOUR;
        int bend = (COLUMN - BOX_WIDTH) / 2;
        String path = "M" + x1 + " " + y1 + "C" + (x1 + bend) + " " + (y1 + swing) + " " + (to.x() - bend) + " "
                + (y2 + swing) + " " + to.x() + " " + y2;
        return new Line(
                path,
                Set.of("*", BatchStatus.COMPLETED.name()).contains(on) ? "" : on,
                (x1 + to.x()) / 2,
                (y1 + y2) / 2 + swing * 3 / 4 - 5);
    }
}
