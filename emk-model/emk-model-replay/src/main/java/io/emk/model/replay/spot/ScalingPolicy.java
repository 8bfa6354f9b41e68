package io.emk.model.replay.spot;

import java.util.Map;
import io.emk.model.types.offering.Offering;

/** Chooses instances at the start of each cycle. One object serves one replay. */
interface ScalingPolicy {
    /** What a cycle runs. Offerings that are not named get no instance. */
    record Order(Map<Offering, Integer> instances, long replicas) {}

    Order decide(double now, FluidQueue queue, Map<Offering, Rental> rentals);

    /** Returns whether the provider takes an instance back once its price passes on-demand, as AWS does by default. */
    default boolean capsPrice() {
        return true;
    }
}
