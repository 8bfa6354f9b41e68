package io.emk.model.policy.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Ranked;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlacerTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f");

    @Property(seed = "7", tries = 60)
    void anyHistoryGivesWhatAFreshPlacerGives(@ForAll long seed, @ForAll PlacementProfile profile) {
        Random random = new Random(seed);
        Placer placer = new Placer(PlacementSettings.of(profile));
        Map<String, ClusterNode> nodes = new TreeMap<>();
        Map<String, Map.Entry<PodRequest, String>> bound = new HashMap<>();
        Map<String, Set<PlacementSnapshot.Fence>> fences = new HashMap<>();
        for (int step = 0; step < 80; step++) {
            String name = NAMES.get(random.nextInt(NAMES.size()));
            PodRequest pod = pod(random);
            switch (random.nextInt(10)) {
                case 0, 1, 2 -> {
                    nodes.put(name, node(name, random));
                    placer.putNode(nodes.get(name));
                }
                case 3 -> {
                    nodes.remove(name);
                    placer.removeNode(name);
                }
                case 4 -> {
                    Set<PlacementSnapshot.Fence> some = EnumSet.allOf(PlacementSnapshot.Fence.class);
                    some.removeIf(fence -> random.nextBoolean());
                    fences.put(pod.namespace(), some);
                    placer.putFences(pod.namespace(), some);
                }
                case 5, 6 -> {
                    bound.remove(pod.id());
                    placer.unbind(pod.namespace(), pod.name());
                }
                default -> {
                    bound.put(pod.id(), Map.entry(pod, name));
                    placer.bind(pod, name);
                }
            }
            Placer fresh = new Placer(PlacementSettings.of(profile));
            fences.forEach(fresh::putFences);
            bound.values().forEach(binding -> fresh.bind(binding.getKey(), binding.getValue()));
            nodes.values().forEach(fresh::putNode);
            agree(placer, fresh, pod(random), nodes.keySet());
        }
    }

    private static void agree(Placer placer, Placer fresh, PodRequest pod, Set<String> nodes) {
        List<Ranked> ranked = placer.rank(pod, NAMES);
        assertThat(ranked).isEqualTo(fresh.rank(pod, NAMES));
        assertThat(placer.choose(pod)).isEqualTo(ranked.stream().findFirst().map(Ranked::id));
        assertThat(ranked.stream().map(Ranked::id))
                .containsExactlyInAnyOrderElementsOf(nodes.stream()
                        .filter(node -> fresh.rejections(pod, node).isEmpty())
                        .toList());
        for (Ranked node : ranked) {
            assertThat(placer.rank(pod, List.of(node.id())).get(0).score()).isEqualTo(node.score());
        }
    }

    @Test
    void anAbsurdPodLeavesNoTraceOnceItHasGone() {
        Placer placer = new Placer(PlacementSettings.of(PlacementProfile.SPREAD));
        placer.putNode(
                ClusterNode.builder("a").allocatable(Resources.parse("cpu=4")).build());
        PodRequest pod = PodRequest.builder("shop", "web")
                .requests(Resources.parse("cpu=2"))
                .build();
        placer.bind(pod, "a");
        List<Ranked> before = placer.rank(pod, NAMES);
        placer.bind(
                PodRequest.builder("shop", "huge")
                        .requests(Resources.of("cpu", Long.MAX_VALUE))
                        .build(),
                "a");
        assertThat(placer.choose(pod)).isEmpty();
        placer.unbind("shop", "huge");
        assertThat(placer.rank(pod, NAMES)).hasSize(1).isEqualTo(before);
    }

    private static ClusterNode node(String name, Random random) {
        return ClusterNode.builder(name)
                .allocatable(Resources.parse(
                        random.nextInt(4) == 0 ? "cpu=8,memory=8Gi,x.io/gpu=2" : "cpu=4,memory=8Gi,pods=3"))
                .labels(random.nextInt(3) == 0 ? Map.of(Placer.DEDICATED_LABEL, "t" + random.nextInt(3)) : Map.of())
                .measure(ClusterNode.LATENCY, random.nextInt(100))
                .ready(random.nextInt(8) > 0)
                .build();
    }

    private static PodRequest pod(Random random) {
        return PodRequest.builder("n" + random.nextInt(4), "p" + random.nextInt(4))
                .tenant("t" + random.nextInt(3))
                .requests(Resources.of("cpu", random.nextInt(2500))
                        .with("memory", (long) random.nextInt(4) << 30)
                        .with("x.io/gpu", random.nextInt(5) / 4))
                .sharesStorage(random.nextBoolean())
                .nodeAgent(random.nextInt(8) == 0)
                .build();
    }
}
