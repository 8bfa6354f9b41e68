package io.emk.model.policy.spot;

/**
 * The instances of one offering, or the replicas of a workload.
 *
 * @param requested how many have been asked for
 * @param ready how many of those are working; more than were requested count as that many
 */
public record Instances(int requested, int ready) {
    /** No instances. */
    public static final Instances NONE = new Instances(0, 0);

    /** Refuses a negative count with an {@link IllegalArgumentException}. */
    public Instances {
        if (requested < 0 || ready < 0) {
            throw new IllegalArgumentException(
                    "%d are requested and %d ready. Use zero or more.".formatted(requested, ready));
        }
        ready = Math.min(ready, requested);
    }
}
