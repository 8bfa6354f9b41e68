package io.emk.model.policy.ports;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A planner wired to an {@link Allocator}, in the steps that the webhook and the reconciler take. */
final class Rig {
    final PortSettings settings;
    final PortPlanner planner;
    final Allocator cluster;
    final Map<String, PortLedger> ledgers = new TreeMap<>();
    Instant now = Instant.parse("2025-04-01T09:00:00Z");

    Rig(PortSettings settings) {
        this.settings = settings;
        planner = new PortPlanner(settings);
        cluster = new Allocator(settings.range());
    }

    /** A bare name is in the namespace, and so the group, "lab". */
    static ServiceId id(String name) {
        int slash = name.indexOf('/');
        return new ServiceId(slash < 0 ? "lab" : name.substring(0, slash), name.substring(slash + 1));
    }

    static List<List<PortPlan.Move>> writes(PortPlan plan) {
        return List.copyOf(plan.moves().stream()
                .collect(groupingBy(move -> move.service().id(), TreeMap::new, toList()))
                .values());
    }

    PortLedger ledger(String group) {
        return ledgers.getOrDefault(group, PortLedger.empty(group));
    }

    PortSnapshot.Builder snapshot(String group) {
        return PortSnapshot.builder(now, ledger(group))
                .services(cluster.list())
                .reserved(ledgers.values().stream()
                        .filter(other -> !other.group().equals(group))
                        .flatMap(other -> other.claims().stream())
                        .filter(PortClaim::isParked)
                        .map(PortClaim::port)
                        .toList());
    }

    PortPlan planCreate(String name, Integer... ports) {
        return planner.claim(
                snapshot(id(name).namespace()).build(),
                PortRequest.create(id(name), PortService.Type.NODE_PORT, List.of(ports)));
    }

    void record(PortPlan plan) {
        ledgers.put(plan.after().group(), plan.after());
    }

    PortPlan apply(PortPlan plan) {
        record(plan);
        writes(plan).forEach(cluster::move);
        return plan;
    }

    /** Returns whether the API server took the Service. */
    boolean create(String name, Integer... ports) {
        apply(planCreate(name, ports));
        boolean created = cluster.create(id(name), List.of(ports));
        repair();
        return created;
    }

    void delete(String name) {
        cluster.services.remove(id(name));
        repair();
    }

    /** Repairs until nothing changes, which must not take long. */
    void repair() {
        for (int round = 0; round < 8; round++) {
            boolean changed = false;
            for (String group : List.copyOf(ledgers.keySet())) {
                PortPlan plan = apply(planner.plan(snapshot(group).build()));
                changed |= !plan.moves().isEmpty() || !plan.after().equals(plan.before());
            }
            if (!changed) {
                return;
            }
        }
        throw new AssertionError("Repairs do not settle: " + ledgers + " " + cluster.list());
    }

    void expire() {
        now = now.plus(settings.undoAfter());
        repair();
    }

    Allocator.Stored stored(String name) {
        return cluster.services.get(id(name));
    }

    List<Integer> ports(String name) {
        return stored(name).ports;
    }

    List<String> claims() {
        return ledger("lab").claims().stream().map(PortClaim::toString).toList();
    }
}
