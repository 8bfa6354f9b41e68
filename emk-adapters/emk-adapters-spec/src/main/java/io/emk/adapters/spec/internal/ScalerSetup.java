package io.emk.adapters.spec.internal;

import static io.emk.adapters.spec.internal.text.Field.SPEC;

import io.emk.adapters.spec.QueueSpec;
import io.emk.adapters.spec.internal.SpotScalerSpec.Machines;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code SpotScaler}'s spec, checked and in the model's terms.
 *
 * @param machineDeployments empty where the cluster's autoscaler looks after the nodes
 */
public record ScalerSetup(
        Reference deployment,
        QueueSpec queue,
        SpotSettings settings,
        Map<Offering, Reference> machineDeployments,
        List<Price> statedPrices) {
    /**
     * Reads a spec.
     *
     * @throws IllegalArgumentException if a field is missing, out of range or at odds with another
     */
    public static ScalerSetup of(SpotScalerSpec spec) {
        Reference deployment = required("deployment", spec.deployment);
        QueueSpec queue = required("queue", spec.queue);
        if ((queue.rabbitmq == null) == (queue.prometheus == null)) {
            throw new IllegalArgumentException(
                    "spec.queue must have one of rabbitmq and prometheus. Give exactly one.");
        }
        SpotSettings.Builder builder = limits(spec);
        Map<Offering, Reference> machineDeployments = new LinkedHashMap<>();
        SpotScalerSpec.OnDemand onDemand = required("onDemand", spec.onDemand);
        add(builder, machineDeployments, onDemand, Market.ON_DEMAND);
        Stream.ofNullable(spec.spot)
                .flatMap(List::stream)
                .forEach(it -> add(builder, machineDeployments, it, Market.SPOT));
        SpotSettings settings = builder.build();
        if (!machineDeployments.isEmpty()
                && machineDeployments.size() != settings.spot().size() + 1) {
            throw new IllegalArgumentException(
                    "Only %s name a machineDeployment. Give one to every offering, or to none to leave nodes to the cluster's autoscaler."
                            .formatted(machineDeployments.keySet()));
        }
        List<Price> statedPrices = Stream.ofNullable(onDemand.hourlyPrice)
                .map(it -> new Price(settings.onDemand(), it, Price.ALWAYS, "spec.onDemand.hourlyPrice"))
                .toList();
        return new ScalerSetup(deployment, queue, settings, machineDeployments, statedPrices);
    }

    /** Returns the objects that this scaler changes, in words such as {@code Deployment jobs/worker}. */
    public Set<String> targets() {
        Set<String> targets = new TreeSet<>(Set.of("Deployment " + deployment));
        machineDeployments.values().forEach(machines -> targets.add("MachineDeployment " + machines));
        return targets;
    }

    private static SpotSettings.Builder limits(SpotScalerSpec spec) {
        SpotSettings.Builder builder = SpotSettings.builder()
                .timePerJob(SPEC.at("timePerJob", spec.timePerJob).duration())
                .tolerance(SPEC.at("tolerance", spec.tolerance).duration())
                .maxInstances(required("maxInstances", spec.maxInstances));
        SPEC.at("cycle", spec.cycle).ifPresent(v -> builder.cycle(v.duration()));
        SPEC.at("startUp", spec.startUp).ifPresent(v -> builder.startUp(v.duration()));
        SPEC.at("avoidFor", spec.avoidFor).ifPresent(v -> builder.avoidFor(v.duration()));
        SPEC.at("maxPriceAge", spec.maxPriceAge).ifPresent(v -> builder.maxPriceAge(v.duration()));
        Optional.ofNullable(spec.cheapRatio).ifPresent(builder::cheapRatio);
        Optional.ofNullable(spec.hourlyBudget).ifPresent(builder::hourlyBudget);
        Optional.ofNullable(spec.weights).ifPresent(w -> builder.weights(w.price, w.volatility, w.interruptions));
        return builder;
    }

    private static void add(
            SpotSettings.Builder builder,
            Map<Offering, Reference> machineDeployments,
            Machines machines,
            Market market) {
        Offering offering = new Offering(
                machines.instanceType, Objects.requireNonNullElse(machines.zone, Offering.ANY_ZONE), market);
        builder.offering(offering, machines.replicasPerInstance);
        Reference reference = machines.machineDeployment;
        if (reference == null) {
            return;
        }
        if (machineDeployments.containsValue(reference)) {
            throw new IllegalArgumentException(
                    "MachineDeployment %s is named twice. Give each offering its own.".formatted(reference));
        }
        machineDeployments.put(offering, reference);
    }

    private static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("spec.%s is missing. Give it a value.".formatted(field));
        }
        return value;
    }
}
