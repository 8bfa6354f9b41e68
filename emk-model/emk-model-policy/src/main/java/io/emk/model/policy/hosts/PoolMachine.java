package io.emk.model.policy.hosts;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One of the pool's replicas: a Machine of Cluster API, which takes a host and becomes a node.
 *
 * @param node the name of its node, if it has one yet
 * @param reportedReady whether Cluster API sees the node ready. A snapshot that lacks the node then blames no host
 * @param marked whether it is marked as the first to go when the replicas are lowered
 * @param deletingSince when its deletion began, if it has
 */
public record PoolMachine(
        String name,
        @Nullable String node,
        boolean reportedReady,
        boolean marked,
        @Nullable Instant deletingSince) {}
