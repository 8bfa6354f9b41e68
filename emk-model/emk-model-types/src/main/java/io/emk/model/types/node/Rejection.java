package io.emk.model.types.node;

/**
 * One reason why a node cannot take a pod.
 *
 * @param summary the same for every node that fails in this way, such as {@code insufficient cpu}
 * @param detail the figures or labels of this node; may be empty
 */
public record Rejection(Cause cause, String summary, String detail) {
    /** The kind of obstacle. Only {@link #RESOURCES} can go away when other pods leave. */
    public enum Cause {
        /** The node is not ready, or is cordoned. */
        READINESS,
        /** The pod does not tolerate a taint. */
        TAINT,
        /** The node does not match the pod's selector or required affinity. */
        SELECTOR,
        /** Too little of a resource is free. */
        RESOURCES
    }

    @Override
    public String toString() {
        return detail.isEmpty() ? summary : summary + " (" + detail + ")";
    }
}
