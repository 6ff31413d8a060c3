package io.nightshift.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a job.
 *
 * @param deployedAs null if it ran from a file, or was built in Java for the occasion
 * @param nodes the first is where it begins
 */
public record JobFlow(@Nullable String deployedAs, List<Node> nodes) {
    public JobFlow {
        nodes = List.copyOf(nodes);
    }

    /** What a node is. */
    public enum Kind {
        STEP,
        DECISION,
        FLOW,
        SPLIT
    }

    /**
     * An element of the job.
     *
     * @param children a flow's nodes, or a split's flows
     */
    public record Node(String id, Kind kind, List<Edge> edges, List<Node> children) {
        public Node {
            edges = List.copyOf(edges);
            children = List.copyOf(children);
        }
    }

    /**
     * The way to a sibling.
     *
     * @param on the pattern of exit statuses that take it; empty for the plain way on
     */
    public record Edge(String on, String to) {}
}
