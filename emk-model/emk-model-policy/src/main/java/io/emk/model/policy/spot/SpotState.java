package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one decision leaves for the next. Immutable plain data, which a host stores as it likes. Losing it is safe, but
 * the jobs' ages then rest on what the broker says.
 *
 * @param queue the backlog's history; null before the first decision
 * @param offerings the offerings with something to remember
 */
public record SpotState(@Nullable QueueMemory queue, Map<Offering, OfferingMemory> offerings) {
    /** The state before the first decision. */
    public static final SpotState EMPTY = new SpotState(null, Map.of());

    /** Copies the map. */
    public SpotState {
        offerings = Map.copyOf(offerings);
    }

    /** A count with a time, such as jobs that arrived no earlier, or instances that were asked for then. */
    public record Batch(Instant since, long count) {}

    /**
     * The backlog's history.
     *
     * @param readAt the last time that the queue could be read, or the first attempt
     * @param backlog the jobs that it held then, oldest first
     * @param enqueued the broker's count of arrivals then, if it keeps one
     * @param arrivalRates jobs a second in the last two cycles, the latest first
     * @param seenAt the last decision, whether or not the queue could be read
     * @param replicas the replicas at {@code seenAt}
     * @param assumedDone the jobs that the replicas should have finished between {@code readAt} and {@code seenAt}
     * @param peakReplicas the most replicas that the waiting jobs can have met, and when their number last fell
     */
    public record QueueMemory(
            Instant readAt,
            List<Batch> backlog,
            @Nullable Long enqueued,
            List<Double> arrivalRates,
            Instant seenAt,
            Instances replicas,
            long assumedDone,
            Batch peakReplicas) {
        /** Copies the lists. */
        public QueueMemory {
            backlog = List.copyOf(backlog);
            arrivalRates = List.copyOf(arrivalRates);
        }
    }

    /**
     * What happened to one offering.
     *
     * @param planned the instances in the last plan
     * @param starting those of them that were not ready yet, oldest first
     * @param failedAt the last time that instances were lost or did not come, if any
     * @param failures the failures up to then, the older ones counting for less
     * @param heldUntil the time until which its instances are kept even if they are no longer wanted, if any
     */
    public record OfferingMemory(
            int planned,
            List<Batch> starting,
            @Nullable Instant failedAt,
            double failures,
            @Nullable Instant heldUntil) {
        /** Copies the list. */
        public OfferingMemory {
            starting = List.copyOf(starting);
        }
    }
}
