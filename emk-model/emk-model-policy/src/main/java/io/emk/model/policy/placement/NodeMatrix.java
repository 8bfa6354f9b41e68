package io.emk.model.policy.placement;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.Normalization;
import io.emk.topsis.QosComposite;
import io.emk.topsis.Ranking;
import io.emk.topsis.Topsis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The decision matrix of a {@link NodeTable}, kept between placements so that a pod fills in only what depends on it.
 *
 * <p>Scales are fixed and come from the whole cluster. So a node's score does not depend on which other nodes
 * kube-scheduler happens to offer, and an offline answer holds on the cluster.
 */
final class NodeMatrix {
    private static final String DISK = "ephemeral-storage";
    // The composite is a weighted mean, so its parts can be added in a loop that the compiler vectorises.
    private static final double QOS_PART = FairnessComposite.DEFAULT.of(1, 0, 0);
    private static final double BALANCE_PART = FairnessComposite.DEFAULT.of(0, 1, 0);
    private static final double EQUITY_PART = FairnessComposite.DEFAULT.of(0, 0, 1);

    private final PlacementSettings settings;
    private final NodeTable table;
    private final NeighbourColumns neighbours;
    private final List<FreeAmounts> deviceKinds;
    private final List<Criterion> criteria = new ArrayList<>();
    private final double[][] columns;
    private final double[] qos;
    private final double[] fairness;
    private final double[] devices;
    private final double[] perMillicore;
    private final double[] perByte;
    private final double[] cpuLessMemoryShare;
    private final Screen screen;
    private Topsis topsis;

    NodeMatrix(PlacementSettings settings, NodeTable table) {
        this.settings = settings;
        this.table = table;
        neighbours = new NeighbourColumns(table, this::rowChanged);
        deviceKinds = table.devices();
        qos = new double[table.size()];
        fairness = new double[table.size()];
        devices = new double[table.size()];
        perMillicore = table.free(Resources.CPU).sharePerUnit;
        perByte = table.free(Resources.MEMORY).sharePerUnit;
        cpuLessMemoryShare = new double[table.size()];
        columns = new double[BuiltIn.values().length + settings.furtherCriteria.size()][];
        addColumns();
        topsis = method(criteria);
        screen = new Screen(criteria, columns, Arrays.asList(columns).indexOf(fairness));
        for (int row = 0; row < table.size(); row++) {
            updateNode(row, table.node(row));
        }
    }

    NodeTable table() {
        return table;
    }

    /** Takes a node of the same name and size as the row's. */
    void updateNode(int row, ClusterNode node) {
        QosComposite composite = QosComposite.DEFAULT;
        qos[row] = composite.of(
                node.measure(ClusterNode.LATENCY).orElse(composite.loosestLatency()),
                node.measure(ClusterNode.THROUGHPUT).orElse(composite.loosestThroughput()),
                node.measure(ClusterNode.AVAILABILITY).orElse(composite.loosestAvailability()));
        updateRow(row, node);
        neighbours.updateOwner(row);
    }

    /** Call after a pod of the tenant has come to the row's node or left it. */
    void updatePods(int row, String tenant) {
        updateRow(row, table.node(row));
        neighbours.updatePods(row, tenant);
    }

    /** Returns the best row that fits the pod, or -1. */
    int best(PodRequest pod) {
        fill(pod);
        // Further criteria may leave their scales, and cost more to evaluate than a full scoring does.
        double[] keys = settings.furtherCriteria.isEmpty() ? screen.keys() : topsis.score(columns);
        return table.filterFor(pod).best(keys);
    }

    /** Ranks those of the rows that fit the pod. */
    Ranking rank(PodRequest pod, IntStream candidates) {
        fill(pod);
        int[] rows = candidates.filter(table.filterFor(pod)::passes).toArray();
        double[][] subset = new double[columns.length][rows.length];
        for (int column = 0; column < columns.length; column++) {
            for (int i = 0; i < rows.length; i++) {
                subset[column][i] = columns[column][rows[i]];
            }
        }
        return topsis.rank(
                Arrays.stream(rows).mapToObj(row -> table.node(row).name()).toList(), subset);
    }

    private void fill(PodRequest pod) {
        neighbours.viewAs(pod.tenant());
        fillFairness(pod);
        fillDevices(pod);
        fillFurtherCriteria(pod);
    }

    private void rowChanged(int row) {
        screen.update(row);
    }

    private void addColumns() {
        addFree(BuiltIn.CPU, Resources.CPU);
        addFree(BuiltIn.MEMORY, Resources.MEMORY);
        addFree(BuiltIn.DISK, DISK);
        addShare(BuiltIn.QUOTA, neighbours.quota);
        addShare(BuiltIn.ROLES, neighbours.roles);
        addShare(BuiltIn.NETWORK_POLICY, neighbours.networkPolicy);
        addShare(BuiltIn.NODE_ISOLATION, neighbours.nodeIsolation);
        addShare(BuiltIn.STORAGE_ISOLATION, neighbours.storageIsolation);
        addShare(BuiltIn.QOS, qos);
        addShare(BuiltIn.FAIRNESS, fairness);
        addShare(BuiltIn.DEVICES, devices);
        for (NodeCriterion further : settings.furtherCriteria) {
            add(further.criterion().within(0, 1), new double[table.size()]);
        }
    }

    private void addFree(BuiltIn criterion, String resource) {
        Direction direction = settings.profile.packs() ? Direction.COST : Direction.BENEFIT;
        FreeAmounts free = table.free(resource);
        add(
                Criterion.of(criterion.label(), direction, settings.weight(criterion))
                        .within(0, free.largest),
                free.values);
    }

    private void addShare(BuiltIn criterion, double[] values) {
        add(Criterion.benefit(criterion.label(), settings.weight(criterion)).within(0, 1), values);
    }

    private void add(Criterion criterion, double[] values) {
        columns[criteria.size()] = values;
        criteria.add(criterion);
    }

    private static Topsis method(List<Criterion> criteria) {
        Topsis.Builder builder = Topsis.builder().normalization(Normalization.FIXED);
        criteria.forEach(builder::add);
        return builder.build();
    }

    private void updateRow(int row, ClusterNode node) {
        table.update(row, node);
        Resources used = table.residents(row).used();
        cpuLessMemoryShare[row] = Math.min(1, used.get(Resources.CPU) * perMillicore[row])
                - Math.min(1, used.get(Resources.MEMORY) * perByte[row]);
    }

    // Balance is 1 less the gap between the shares of CPU and memory in use once the pod is placed.
    private void fillFairness(PodRequest pod) {
        double cpu = (double) pod.requests().get(Resources.CPU);
        double memory = (double) pod.requests().get(Resources.MEMORY);
        double[] held = neighbours.held;
        for (int row = 0; row < fairness.length; row++) {
            double gap = Math.abs(cpuLessMemoryShare[row] + cpu * perMillicore[row] - memory * perByte[row]);
            fairness[row] = QOS_PART * qos[row] + BALANCE_PART * Math.max(0, 1 - gap) + EQUITY_PART * (1 - held[row]);
        }
    }

    // A device that the pod does not ask for always repels, so that the pod does not strand it.
    private void fillDevices(PodRequest pod) {
        Arrays.fill(devices, deviceKinds.isEmpty() ? 1 : 0);
        double part = 1.0 / Math.max(1, deviceKinds.size());
        for (FreeAmounts kind : deviceKinds) {
            boolean attracts = !settings.profile.packs() && pod.requests().get(kind.resource) > 0;
            double whenNoneIsFree = attracts ? 0 : part;
            double slope = (attracts ? part : -part) / kind.largest;
            double[] free = kind.values;
            for (int row = 0; row < devices.length; row++) {
                devices[row] += Math.max(0, whenNoneIsFree + slope * free[row]);
            }
        }
    }

    private void fillFurtherCriteria(PodRequest pod) {
        int column = columns.length - settings.furtherCriteria.size();
        for (NodeCriterion further : settings.furtherCriteria) {
            criteria.set(column, further.fill(table, pod, columns[column]));
            column++;
        }
        if (!settings.furtherCriteria.isEmpty() && !criteria.equals(topsis.criteria())) {
            topsis = method(criteria);
        }
    }
}
