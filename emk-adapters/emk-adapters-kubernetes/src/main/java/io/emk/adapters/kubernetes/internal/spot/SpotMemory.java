package io.emk.adapters.kubernetes.internal.spot;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.emk.model.policy.spot.Instances;
import io.emk.model.policy.spot.SpotState;
import io.emk.model.policy.spot.SpotState.Batch;
import io.emk.model.policy.spot.SpotState.OfferingMemory;
import io.emk.model.policy.spot.SpotState.QueueMemory;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A {@link SpotState} as it is stored in a status, with times as text. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SpotMemory(@Nullable StoredQueue queue, List<StoredOffering> offerings) {

    /** Returns the stored form of a state. */
    public static SpotMemory of(SpotState state) {
        QueueMemory queue = state.queue();
        return new SpotMemory(
                queue == null ? null : StoredQueue.of(queue),
                new TreeMap<>(state.offerings())
                        .entrySet().stream()
                                .map(entry -> StoredOffering.of(entry.getKey(), entry.getValue()))
                                .toList());
    }

    /** Returns the state, or nothing if somebody has edited it beyond reading. */
    public Optional<SpotState> toState() {
        try {
            Map<Offering, OfferingMemory> memories = new HashMap<>();
            offerings.forEach(stored -> memories.put(stored.toOffering(), stored.toMemory()));
            return Optional.of(new SpotState(queue == null ? null : queue.toMemory(), memories));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }

    /** A {@link Batch}. */
    public record StoredBatch(String since, long count) {
        static StoredBatch of(Batch batch) {
            return new StoredBatch(batch.since().toString(), batch.count());
        }

        Batch toBatch() {
            return new Batch(Instant.parse(since), count);
        }
    }

    /** A {@link QueueMemory}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record StoredQueue(
            String readAt,
            List<StoredBatch> backlog,
            @Nullable Long enqueued,
            List<Double> arrivalRates,
            String seenAt,
            int replicas,
            int readyReplicas,
            long assumedDone,
            StoredBatch peakReplicas) {
        static StoredQueue of(QueueMemory memory) {
            return new StoredQueue(
                    memory.readAt().toString(),
                    memory.backlog().stream().map(StoredBatch::of).toList(),
                    memory.enqueued(),
                    memory.arrivalRates(),
                    memory.seenAt().toString(),
                    memory.replicas().requested(),
                    memory.replicas().ready(),
                    memory.assumedDone(),
                    StoredBatch.of(memory.peakReplicas()));
        }

        QueueMemory toMemory() {
            return new QueueMemory(
                    Instant.parse(readAt),
                    backlog.stream().map(StoredBatch::toBatch).toList(),
                    enqueued,
                    arrivalRates,
                    Instant.parse(seenAt),
                    new Instances(replicas, readyReplicas),
                    assumedDone,
                    peakReplicas.toBatch());
        }
    }

    /** An {@link OfferingMemory} with its offering. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record StoredOffering(
            String instanceType,
            String zone,
            String market,
            int planned,
            List<StoredBatch> starting,
            @Nullable String failedAt,
            double failures,
            @Nullable String heldUntil) {
        static StoredOffering of(Offering offering, OfferingMemory memory) {
            return new StoredOffering(
                    offering.instanceType(),
                    offering.zone(),
                    offering.market().toString(),
                    memory.planned(),
                    memory.starting().stream().map(StoredBatch::of).toList(),
                    Objects.toString(memory.failedAt(), null),
                    memory.failures(),
                    Objects.toString(memory.heldUntil(), null));
        }

        Offering toOffering() {
            return new Offering(instanceType, zone, Market.parse(market));
        }

        OfferingMemory toMemory() {
            return new OfferingMemory(
                    planned,
                    starting.stream().map(StoredBatch::toBatch).toList(),
                    failedAt == null ? null : Instant.parse(failedAt),
                    failures,
                    heldUntil == null ? null : Instant.parse(heldUntil));
        }
    }
}
