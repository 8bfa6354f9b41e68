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

    private final Services services;
    private long askedForGeneration;
    private Instant askedAt = Instant.MIN;
    private List<Finding> ofRights = List.of();

    Preflight(Services services) {
        this.services = services;
    }

    /** Returns the findings, errors first. */
    List<Finding> findings(Cycle cycle) {
        long generation = cycle.pool().getMetadata().getGeneration();
        if (generation != askedForGeneration || cycle.now().isAfter(askedAt.plus(RIGHTS_GOOD_FOR))) {
            askedForGeneration = generation;
            askedAt = cycle.now();
            ofRights = services.reader().missingRights(cycle.reading(), services.client(), null);
        }
        return Stream.concat(ofRights.stream(), services.reader().findings(cycle.reading()).stream())
                .sorted(Comparator.comparing(it -> !it.breaks()))
                .toList();
    }
}
