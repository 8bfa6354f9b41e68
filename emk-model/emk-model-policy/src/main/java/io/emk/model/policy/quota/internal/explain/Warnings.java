package io.emk.model.policy.quota.internal.explain;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.divide.UpdateRoom;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what an operator should know about a division. Their number does not grow with the pool. */
public final class Warnings {
    private static final int TENANTS_NAMED = 3;

    private final Division division;
    private final Pool pool;
    private final List<String> warnings = new ArrayList<>();

    private Warnings(Division division) {
        this.division = division;
        pool = division.pool();
    }

    public static List<String> of(Division division, boolean expectsMetrics) {
        Warnings found = new Warnings(division);
        if (found.pool.columns.length == 0) {
            found.warnings.add("The pool names no resource, so nothing is divided. State its capacity.");
        }
        for (int r = 0; r < found.pool.columns.length; r++) {
            if (found.pool.rules.fairShare()) {
                found.checkFit(r);
            } else {
                found.checkOvercommitment(r);
            }
        }
        found.checkTenants(expectsMetrics);
        return List.copyOf(found.warnings);
    }

    private void checkFit(int r) {
        Column column = pool.columns[r];
        long used = pool.tree.sumOfChildren(column.used, Tree.POOL);
        if (used > column.capacity) {
            warnings.add("%s: the use of %s is above the capacity of %s. Nobody gets more until it falls."
                    .formatted(column.resource, column.format(used), column.format(column.capacity)));
        }
        warnByCause(
                IntStream.range(0, pool.rows.tenantCount()).filter(row -> column.min[row] > 0),
                row -> Shortfall.ofFloor(division, r, row),
                column.resource + ": the floor (min) is not met for ");
        warnByCause(
                pool.blocked.stream(),
                leaf -> Shortfall.ofNextPod(division, r, leaf),
                column.resource + ": pods are blocked for ");
        UpdateRoom room = new UpdateRoom(division.claims());
        warnByCause(
                pool.stalled.stream(),
                leaf -> Shortfall.ofUpdate(division, room, r, leaf),
                column.resource + ": a rolling update is stuck for ");
    }

    private void warnByCause(IntStream rows, IntFunction<Optional<Shortfall>> cause, String subject) {
        Map<Shortfall, List<Integer>> byCause = new TreeMap<>();
        rows.forEach(row -> cause.apply(row)
                .ifPresent(found -> byCause.computeIfAbsent(found, unused -> new ArrayList<>())
                        .add(row)));
        byCause.forEach((found, affected) ->
                warn(affected.stream().mapToInt(row -> row), subject, ", as " + found.because + ". " + found.wayOut));
    }

    private void checkOvercommitment(int r) {
        Column column = pool.columns[r];
        long total = pool.tree.sumOfChildren(division.of(r).target(), Tree.POOL);
        long capacity = pool.capacity.getOrDefault(column.resource, Long.MAX_VALUE);
        if (total > capacity) {
            warnings.add("%s: the quotas add up to %s, above the capacity of %s. FairShare keeps within it."
                    .formatted(column.resource, column.format(total), column.format(capacity)));
        }
    }

    private void checkTenants(boolean expectsMetrics) {
        Rows rows = pool.rows;
        warn(
                Arrays.stream(rows.scored)
                        .filter(row ->
                                pool.measured.get(row) && pool.freshMetrics(row).isEmpty()),
                "Metrics are stale for ",
                ". Declared values are used.");
        if (expectsMetrics) {
            warn(
                    Arrays.stream(rows.scored)
                            .filter(row -> !pool.measured.get(row)
                                    && Arrays.stream(pool.columns).anyMatch(column -> column.used[row] > 0)),
                    "Metrics are missing for ",
                    ". Declared values are used.");
        }
        warn(
                Arrays.stream(pool.tree.groups)
                        .filter(row -> rows.isParent(row)
                                && !(rows.tenant(row).requests().isEmpty()
                                        && rows.seen(row).used().isEmpty())),
                "A parent only groups its children, so the requests and use are ignored of ",
                ". Move them to a child.");
        if (pool.rules.fairShare()) {
            Set<String> undivided = new TreeSet<>();
            int[] affected = IntStream.range(0, rows.tenantCount())
                    .filter(row -> addUndivided(rows.tenant(row).min(), undivided))
                    .toArray();
            warn(
                    Arrays.stream(affected),
                    "The pool does not divide %s, so a floor (min) on it holds nothing for "
                            .formatted(undivided.stream().limit(TENANTS_NAMED).collect(Collectors.joining(", "))),
                    ". Check the name, or add it to the capacity.");
        }
    }

    private boolean addUndivided(Resources floors, Set<String> undivided) {
        List<String> found = floors.isEmpty()
                ? List.of()
                : floors.names().stream()
                        .filter(name -> floors.get(name) > 0 && !pool.capacity.has(name))
                        .toList();
        undivided.addAll(found);
        return !found.isEmpty();
    }

    private void warn(IntStream rows, String before, String after) {
        int[] found = rows.toArray();
        if (found.length > 0) {
            String named = Arrays.stream(found)
                    .limit(TENANTS_NAMED)
                    .mapToObj(row -> "'" + pool.rows.keys[row] + "'")
                    .collect(Collectors.joining(", "));
            String rest = found.length > TENANTS_NAMED ? " and " + (found.length - TENANTS_NAMED) + " more" : "";
            warnings.add(before + named + rest + after);
        }
    }
}
