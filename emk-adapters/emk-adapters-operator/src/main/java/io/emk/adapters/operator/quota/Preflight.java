package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Says what {@code Enforce} would break in one pool that recommends, as {@code emk check} does. */
final class Preflight {
    private static final Duration RIGHTS_GOOD_FOR = Duration.ofMinutes(1);

    // Findings go through every pod, so in a large pool they are refreshed less often: every 50 s for 10,000 tenants.
    private static final Duration PAUSE_PER_HUNDRED_TENANTS = Duration.ofMillis(500);

    private final Services services;
    private long askedForGeneration;
    private Instant askedAt = Instant.MIN;
    private List<Finding> ofRights = List.of();
    private List<Finding> ofCluster = List.of();
    private Instant lookAgain = Instant.MIN;

    Preflight(Services services) {
        this.services = services;
    }

    /** Returns the findings, errors first. */
    List<Finding> findings(Cycle cycle) {
        long generation = cycle.pool().getMetadata().getGeneration();
        if (generation != askedForGeneration || !cycle.now().isBefore(lookAgain)) {
            ofCluster = services.reader().findings(cycle.reading());
            lookAgain = cycle.now()
                    .plus(PAUSE_PER_HUNDRED_TENANTS.multipliedBy(
                            cycle.reading().members().size() / 100));
        }
        if (generation != askedForGeneration || cycle.now().isAfter(askedAt.plus(RIGHTS_GOOD_FOR))) {
            askedForGeneration = generation;
            askedAt = cycle.now();
            ofRights = services.reader().missingRights(cycle.reading(), services.client(), null);
        }
        return Stream.concat(ofRights.stream(), ofCluster.stream())
                .sorted(Comparator.comparing(it -> !it.breaks()))
                .toList();
    }
}
