package io.emk.model.policy.placement;

import io.emk.model.policy.placement.PlacementSnapshot.Fence;
import io.emk.model.policy.placement.PlacementSnapshot.Running;
import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Request;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Server;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Ranked;
import io.emk.topsis.Ranking;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a cluster change by change, and says where a pod should go. Changes may come in any order: a pod can be bound
 * to a node that is not known yet. Choosing binds nothing. Of equal nodes the first by name wins. Not thread-safe.
 */
public final class Placer {
    /** The node label that names the tenant to which a node is dedicated. It steers; only a taint keeps others off. */
    public static final String DEDICATED_LABEL = "emk.io/dedicated-to";

    // A pod states no duration. With its slice fixed, the figure hardly matters to a scheduler.
    private static final Duration ASSUMED_DURATION = Duration.ofMinutes(10);

    private final PlacementSettings settings;
    private final Optional<EnclaveScheduler> enclaveScheduler;
    private final Map<String, ClusterNode> nodes = new TreeMap<>();
    private final Map<String, Residents> residentsByNode = new HashMap<>();
    private final Map<String, Map<String, Running>> bindingsByNamespace = new HashMap<>();
    private final Map<String, Set<Fence>> fencesByNamespace = new HashMap<>();
    private @Nullable NodeMatrix matrix;

    /** Starts with an empty cluster. */
    public Placer(PlacementSettings settings) {
        this.settings = settings;
        enclaveScheduler = settings.newEnclaveScheduler();
    }

    /** Adds a node, or replaces the one of that name and keeps its pods. */
    public void putNode(ClusterNode node) {
        ClusterNode before = nodes.put(node.name(), node);
        if (matrix != null && before != null && before.allocatable().equals(node.allocatable())) {
            matrix.updateNode(matrix.table().rowOf(node.name()), node);
        } else {
            matrix = null;
        }
    }

    /** Removes a node, if it is known. Its pods stay bound until they are unbound. */
    public void removeNode(String name) {
        if (nodes.remove(name) != null) {
            matrix = null;
            dropIfUnused(name);
        }
    }

    /** Returns the node of that name. */
    public Optional<ClusterNode> node(String name) {
        return Optional.ofNullable(nodes.get(name));
    }

    /** Sets what fences a namespace has. At first it has none. */
    public void putFences(String namespace, Set<Fence> fences) {
        if (fences.equals(fencesOf(namespace))) {
            return;
        }
        List<Running> affected = List.copyOf(
                bindingsByNamespace.getOrDefault(namespace, Map.of()).values());
        affected.forEach(binding -> unbind(namespace, binding.pod().name()));
        fencesByNamespace.compute(namespace, (name, before) -> fences.isEmpty() ? null : Set.copyOf(fences));
        affected.forEach(binding -> bind(binding.pod(), binding.node()));
    }

    /** Counts a pod on a node, whether or not it fits, in place of any pod of the same namespace and name. */
    public void bind(PodRequest pod, String node) {
        unbind(pod.namespace(), pod.name());
        bindingsByNamespace
                .computeIfAbsent(pod.namespace(), namespace -> new HashMap<>())
                .put(pod.name(), new Running(pod, node));
        residentsOf(node).add(pod, fencesOf(pod.namespace()));
        podsChanged(node, pod.tenant());
    }

    /** Stops counting a pod, if it is counted. */
    public void unbind(String namespace, String name) {
        Map<String, Running> bindings = bindingsByNamespace.get(namespace);
        Running binding = bindings == null ? null : bindings.remove(name);
        if (bindings == null || binding == null) {
            return;
        }
        if (bindings.isEmpty()) {
            bindingsByNamespace.remove(namespace);
        }
        residentsOf(binding.node()).remove(binding.pod(), fencesOf(namespace));
        podsChanged(binding.node(), binding.pod().tenant());
        dropIfUnused(binding.node());
    }

    /** Returns the node for the pod, or none if it fits nowhere. This is the quick way: it explains nothing. */
    public Optional<String> choose(PodRequest pod) {
        if (usesEnclaveScheduler(pod)) {
            return rank(pod, nodes.keySet()).stream().findFirst().map(Ranked::id);
        }
        NodeTable table = matrix().table();
        int best = matrix().best(pod);
        return best < 0 ? Optional.empty() : Optional.of(table.node(best).name());
    }

    /**
     * Returns those of the named nodes that are known and fit the pod. The choice among them comes first, and the rest
     * follow by score. The choice has the best score unless an enclave scheduler made it.
     */
    public List<Ranked> rank(PodRequest pod, Collection<String> candidates) {
        NodeTable table = matrix().table();
        IntStream rows = candidates.stream().mapToInt(table::rowOf).filter(row -> row >= 0);
        return choiceFirst(pod, matrix().rank(pod, rows.sorted().distinct()));
    }

    /**
     * Returns why a node cannot take the pod: nothing if it can.
     *
     * @throws IllegalArgumentException if the node is not known
     */
    public List<Rejection> rejections(PodRequest pod, String node) {
        return node(node)
                .orElseThrow(() -> new IllegalArgumentException("There is no node '%s'. Put it first.".formatted(node)))
                .rejections(pod, residentsOf(node).used());
    }

    /** Chooses as {@link #choose} does, and says why. */
    public Placement explain(PodRequest pod) {
        return explain(pod, Map.of());
    }

    /** Does the same, with further reasons against some nodes. */
    Placement explain(PodRequest pod, Map<String, List<Rejection>> barred) {
        NodeTable table = matrix().table();
        Ranking ranking = matrix().rank(
                        pod,
                        IntStream.range(0, table.size())
                                .filter(row ->
                                        !barred.containsKey(table.node(row).name())));
        return new Explainer(table, pod, barred, settings.listedNodes)
                .explain(ranking, choiceFirst(pod, ranking), usesEnclaveScheduler(pod));
    }

    private List<Ranked> choiceFirst(PodRequest pod, Ranking ranking) {
        List<Ranked> ranked = new ArrayList<>(ranking.all());
        if (usesEnclaveScheduler(pod) && ranked.size() > 1) {
            Slice slice = Slice.of(pod.requests());
            Request request = new Request(slice, slice, ASSUMED_DURATION);
            List<Server> servers = ranked.stream().map(it -> server(it.id())).toList();
            enclaveScheduler
                    .orElseThrow()
                    .choose(new EnclaveSnapshot(request, servers, Slice.NONE, Slice.NONE))
                    .map(Assignment::server)
                    .ifPresent(chosen -> ranked.add(0, ranked.remove((int) chosen)));
        }
        return List.copyOf(ranked);
    }

    private Server server(String name) {
        Residents residents = residentsOf(name);
        Slice capacity = Slice.of(node(name).orElseThrow().allocatable());
        return new Server(name, capacity, Slice.of(residents.used()), residents.ofAllTenants().pods);
    }

    private boolean usesEnclaveScheduler(PodRequest pod) {
        return enclaveScheduler.isPresent() && pod.requests().get(Resources.EPC) > 0;
    }

    private NodeMatrix matrix() {
        if (matrix == null) {
            matrix = new NodeMatrix(settings, new NodeTable(List.copyOf(nodes.values()), this::residentsOf));
        }
        return matrix;
    }

    private void podsChanged(String node, String tenant) {
        int row = matrix == null ? -1 : matrix.table().rowOf(node);
        if (matrix != null && row >= 0) {
            matrix.updatePods(row, tenant);
        }
    }

    private Residents residentsOf(String node) {
        return residentsByNode.computeIfAbsent(node, name -> new Residents());
    }

    private void dropIfUnused(String node) {
        if (residentsOf(node).isEmpty() && !nodes.containsKey(node)) {
            residentsByNode.remove(node);
        }
    }

    private Set<Fence> fencesOf(String namespace) {
        return fencesByNamespace.getOrDefault(namespace, Set.of());
    }
}
