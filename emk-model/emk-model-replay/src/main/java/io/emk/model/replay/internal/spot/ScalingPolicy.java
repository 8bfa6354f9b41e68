package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Offering;
import java.util.List;
import java.util.Map;

/** Chooses instances at the start of each cycle. One object serves one replay. */
interface ScalingPolicy {
    /** What a cycle runs. Offerings that are not named get no instance. */
    record Order(Map<Offering, Integer> instances, long replicas) {}

    Order decide(double now, FluidQueue queue, List<Rental> rentals);

    default List<String> warnings() {
        return List.of();
    }

    /** Returns whether the provider takes an instance back once its price passes on-demand, as AWS does by default. */
    default boolean capsPrice() {
        return true;
    }
}
