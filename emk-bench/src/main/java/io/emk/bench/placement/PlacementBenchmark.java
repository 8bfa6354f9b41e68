package io.emk.bench.placement;

import io.emk.bench.Microbenchmark;
import io.emk.bench.topsis.TextbookTopsis;
import io.emk.model.policy.placement.Placement;
import io.emk.model.policy.placement.PlacementProfile;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.emk.model.policy.placement.Placer;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Direction;
import io.emk.topsis.Explanation;
import io.emk.topsis.Ranked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One placement in a cluster with ten pods a node and 1,000 tenants. Each pod differs from the last in size and tenant. */
public class PlacementBenchmark extends Microbenchmark {
    private static final int TENANTS = 1000;
    private static final int PODS_A_NODE = 10;
    private static final String GPU = "nvidia.com/gpu";

    @Param("5000")
    int nodes;

    @Param({"SPREAD", "PACK"})
    PlacementProfile profile;

    private Placer placer;
    private List<PodRequest> pods;
    private List<String> names;
    private double[][] matrix;
    private double[] weights;
    private boolean[] costs;
    private int next;

    @Setup
    public void setUp() {
        Random random = new Random(1);
        placer = new Placer(
                PlacementSettings.builder().profile(profile).listedNodes(nodes).build());
        names = new ArrayList<>();
        for (int i = 0; i < nodes; i++) {
            names.add("node-%05d".formatted(i));
            placer.putNode(node(names.get(i), random));
        }
        for (int i = 0; i < TENANTS; i++) {
            Set<PlacementSnapshot.Fence> fences = EnumSet.allOf(PlacementSnapshot.Fence.class);
            fences.removeIf(fence -> random.nextInt(4) == 0);
            placer.putFences("tenant-" + i, fences);
        }
        pods = new ArrayList<>();
        for (int i = 0; i < PODS_A_NODE * nodes; i++) {
            pods.add(pod("pod-" + i, random));
            placer.bind(pods.get(i), placer.choose(pods.get(i)).orElseThrow());
        }
        copyMatrix();
    }

    /** The oldest pod leaves; a new one is filtered, scored on all nodes, and bound. */
    @Benchmark
    public String emk() {
        PodRequest pod = pods.get(next++ % pods.size());
        placer.unbind(pod.namespace(), pod.name());
        String node = placer.choose(pod).orElseThrow();
        placer.bind(pod, node);
        return node;
    }

    /** What the extender does for a call that names every node: it ranks them all. */
    @Benchmark
    public List<Ranked> emkRankingAll() {
        return placer.rank(pods.get(next++ % pods.size()), names);
    }

    /** Only scores and picks. Its matrix is ready made, and it filters and records nothing. */
    @Benchmark
    public int textbook() {
        double[] scores = TextbookTopsis.score(matrix, weights, column -> costs[column]);
        int best = 0;
        for (int row = 1; row < scores.length; row++) {
            best = scores[row] > scores[best] ? row : best;
        }
        return best;
    }

    // A pod that asks for nothing fits everywhere, so its explanation holds every node's row.
    private void copyMatrix() {
        Placement placement =
                placer.explain(PodRequest.builder("tenant-0", "probe").build());
        List<Explanation> rows = ((Placement.Chosen) placement).ranking();
        matrix = rows.stream()
                .sorted(Comparator.comparing(Explanation::id))
                .map(row -> row.parts().stream()
                        .mapToDouble(Explanation.Part::value)
                        .toArray())
                .toArray(double[][]::new);
        weights = rows.get(0).parts().stream()
                .mapToDouble(part -> part.criterion().weight())
                .toArray();
        costs = new boolean[weights.length];
        for (int column = 0; column < costs.length; column++) {
            costs[column] = rows.get(0).parts().get(column).criterion().direction() == Direction.COST;
        }
        if (matrix.length != nodes) {
            throw new IllegalStateException("The baseline has %d rows for %d nodes.".formatted(matrix.length, nodes));
        }
    }

    private static ClusterNode node(String name, Random random) {
        long cores = 16L << random.nextInt(3);
        return ClusterNode.builder(name)
                .allocatable(Resources.of(Resources.CPU, cores * 1000)
                        .with(Resources.MEMORY, cores << 32)
                        .with("ephemeral-storage", cores << 34)
                        .with(GPU, random.nextInt(5) == 0 ? 8 : 0))
                .measure(ClusterNode.LATENCY, 1 + random.nextInt(50))
                .measure(ClusterNode.THROUGHPUT, 100 + random.nextInt(10_000))
                .measure(ClusterNode.AVAILABILITY, 99 + random.nextDouble())
                .build();
    }

    private static PodRequest pod(String name, Random random) {
        return PodRequest.builder("tenant-" + random.nextInt(TENANTS), name)
                .requests(Resources.of(Resources.CPU, 100 + random.nextInt(4000))
                        .with(Resources.MEMORY, (128L + random.nextInt(16_000)) << 20)
                        .with(GPU, random.nextInt(20) == 0 ? 1 : 0))
                .sharesStorage(random.nextInt(10) == 0)
                .build();
    }
}
