package io.nightshift.job;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Orders the elements of a job or a flow. Each call goes on from the element that the call before it named.
 *
 * <p>Of an element's transitions, the most specific that matches its exit status is taken, whatever their order here.
 * If none matches, a failed step fails the job, and any other element goes on to its {@link #next}. If it has
 * transitions but no {@code next}, the status {@code COMPLETED} of a step or flow ends the flow, and any other fails the
 * job.
 *
 * @param <B> the builder
 */
public abstract sealed class AbstractFlowBuilder<B> permits JobBuilder, FlowBuilder {

    final Owner owner;
    final FlowGraph graph;
    private @Nullable FlowElement current;

    AbstractFlowBuilder(Owner owner, boolean wholeJob) {
        this.owner = owner;
        this.graph = new FlowGraph(owner, wholeJob);
    }

    abstract B self();

    /** Names the first element. */
    public B start(FlowElement first) {
        owner.require(current == null, "it already has a start. Use next(...) for " + first + ".");
        graph.add(first);
        current = first;
        return self();
    }

    /** Names what follows the current element, unless that fails or one of its transitions matches. */
    public B next(FlowElement element) {
        graph.connect(current(), element);
        current = element;
        return self();
    }

    /** Starts with, or goes on to, {@linkplain Split#of flows that run in parallel}. */
    public B split(String name, FlowElement... branches) {
        Split split = Split.of(name, branches);
        return current == null ? start(split) : next(split);
    }

    /** Goes back to an element, to give it another way on. */
    public B from(FlowElement element) {
        current();
        graph.add(element);
        current = element;
        return self();
    }

    /**
     * Begins a transition from the current element.
     *
     * @param pattern exit statuses, where {@code *} is any text and {@code ?} any character. A lone {@code *} also
     *     matches {@code FAILED}, and so lets the job go on from a failed step; {@link #next} does not.
     */
    public TransitionBuilder on(String pattern) {
        return new TransitionBuilder(current(), pattern);
    }

    private FlowElement current() {
        if (current == null) {
            throw owner.misuse("it has no first step yet. Call start(...) first.");
        }
        return current;
    }

    /** Says where a transition leads. */
    public final class TransitionBuilder {
        private final FlowElement from;
        private final String pattern;

        private TransitionBuilder(FlowElement from, String pattern) {
            this.from = from;
            this.pattern = pattern;
        }

        /** Goes on to the element, which becomes the current one. */
        public B to(FlowElement element) {
            return add(Transition.Kind.NEXT, requireNonNull(element), null);
        }

        /** Completes the job. Within a flow it completes that flow, by way of an empty step named {@code FLOW.end}. */
        public B end() {
            return add(Transition.Kind.END, null, null);
        }

        /** As {@link #end()}, with this exit status. */
        public B end(String exitStatus) {
            return add(Transition.Kind.END, null, exitStatus);
        }

        /** Fails the job. It can be restarted. */
        public B fail() {
            return add(Transition.Kind.FAIL, null, null);
        }

        /** Fails the job with this exit status. */
        public B fail(String exitStatus) {
            return add(Transition.Kind.FAIL, null, exitStatus);
        }

        /** Stops the job. A restart comes to this transition again, and stops again if it still matches. */
        public B stop() {
            return add(Transition.Kind.STOP, null, null);
        }

        /** Stops the job. A restart begins at the element, which becomes the current one. */
        public B stopAndRestart(FlowElement element) {
            return add(Transition.Kind.STOP, requireNonNull(element), null);
        }

        private B add(Transition.Kind kind, @Nullable FlowElement target, @Nullable String exitStatus) {
            graph.connect(from, new Transition(pattern, kind, target, exitStatus));
            current = target == null ? from : target;
            return self();
        }
    }
}
