package io.emk.model.policy.placement;

import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.types.node.ClusterNode;
import io.emk.topsis.Criterion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How nodes are ranked. Immutable. */
public final class PlacementSettings {
    /** Every setting at its default. */
    public static final PlacementSettings DEFAULT = builder().build();

    final PlacementProfile profile;
    private final Map<String, Double> weights;
    final List<NodeCriterion> furtherCriteria;
    private final @Nullable Supplier<EnclaveScheduler> enclaveScheduler;
    final int listedNodes;

    private PlacementSettings(Builder builder) {
        profile = builder.profile;
        weights = profile.weights();
        weights.putAll(builder.weights);
        furtherCriteria = List.copyOf(builder.furtherCriteria);
        enclaveScheduler = builder.enclaveScheduler;
        listedNodes = builder.listedNodes;
    }

    /** Starts from the profile {@link PlacementProfile#SPREAD}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a profile's settings, unchanged. */
    public static PlacementSettings of(PlacementProfile profile) {
        return builder().profile(profile).build();
    }

    double weight(BuiltIn criterion) {
        return weights.getOrDefault(criterion.label(), 0.0);
    }

    Optional<EnclaveScheduler> newEnclaveScheduler() {
        return Optional.ofNullable(enclaveScheduler).map(Supplier::get);
    }

    /** Collects settings, and refuses a bad one at the call that makes it. Not thread-safe. */
    public static final class Builder {
        private PlacementProfile profile = PlacementProfile.SPREAD;
        private final Map<String, Double> weights = new LinkedHashMap<>();
        private final List<NodeCriterion> furtherCriteria = new ArrayList<>();
        private @Nullable Supplier<EnclaveScheduler> enclaveScheduler;
        private int listedNodes = 50;

        private Builder() {}

        /** Sets the profile, which gives the weights that {@link #weight} does not. */
        public Builder profile(PlacementProfile profile) {
            this.profile = profile;
            return this;
        }

        /**
         * Sets the weight of one of a {@linkplain PlacementProfile#weights profile's criteria}, or adds the cost
         * {@code hourly-price} or {@code power} on the nodes' measures.
         *
         * @throws IllegalArgumentException if the name is none of these, or the weight is negative or not finite
         */
        public Builder weight(String criterion, double weight) {
            Criterion checked = Criterion.cost(criterion, weight);
            if (criterion.equals(ClusterNode.HOURLY_PRICE) || criterion.equals(ClusterNode.POWER)) {
                return criterion(NodeCriterion.ofMeasure(checked));
            }
            if (!profile.weights().containsKey(criterion)) {
                throw new IllegalArgumentException("There is no criterion '%s'. Use %s, hourly-price or power."
                        .formatted(
                                criterion, String.join(", ", profile.weights().keySet())));
            }
            weights.put(criterion, weight);
            return this;
        }

        /**
         * Adds a criterion.
         *
         * @throws IllegalArgumentException if its name is taken, or it has thresholds
         */
        public Builder criterion(NodeCriterion further) {
            String name = further.criterion().name();
            if (profile.weights().containsKey(name)
                    || furtherCriteria.stream()
                            .anyMatch(it -> it.criterion().name().equals(name))) {
                throw new IllegalArgumentException(
                        "Criterion '%s' appears twice. Rename or remove one.".formatted(name));
            }
            if (further.criterion().preference() > 0) {
                throw new IllegalArgumentException(
                        "Criterion '%s' has thresholds, which placement has no use for. Drop them.".formatted(name));
            }
            furtherCriteria.add(further);
            return this;
        }

        /**
         * Lets an enclave scheduler choose for the pods that request EPC, among the nodes that fit, which it sees best
         * first. Without one, the criteria choose for all pods. Each plan and each {@link Placer} takes a new one.
         */
        public Builder enclaveScheduler(Supplier<EnclaveScheduler> factory) {
            enclaveScheduler = factory;
            return this;
        }

        /**
         * Sets how many ranked nodes, and how many rejected ones, a {@link Placement} lists. The default is 50.
         *
         * @throws IllegalArgumentException if the count is below 1
         */
        public Builder listedNodes(int count) {
            if (count < 1) {
                throw new IllegalArgumentException(
                        "The number of nodes to list is %d. Use 1 or more.".formatted(count));
            }
            listedNodes = count;
            return this;
        }

        /**
         * Returns the settings.
         *
         * @throws IllegalArgumentException if every weight is 0
         */
        public PlacementSettings build() {
            PlacementSettings settings = new PlacementSettings(this);
            if (settings.weights.values().stream().allMatch(weight -> weight == 0)
                    && furtherCriteria.stream().allMatch(it -> it.criterion().weight() == 0)) {
                throw new IllegalArgumentException("All weights are 0. Give at least one criterion a positive weight.");
            }
            return settings;
        }
    }
}
