package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.emk.topsis.Ranker.Standings;
import io.emk.topsis.Topsis.RankingMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RankerTest {
    record Node(String name, Double price, int memory) {}

    private static final Node SMALL = new Node("small", 0.10, 4);
    private static final Node MEDIUM = new Node("medium", 0.19, 24);
    private static final Node LARGE = new Node("large", 0.38, 32);
    private static final Node UNPRICED = new Node("unpriced", null, 24);
    private static final List<Node> NODES = List.of(SMALL, MEDIUM, LARGE);

    private static Ranker.Builder<Node> builder() {
        return Ranker.builder(Node::name).minimise("price", Node::price, 0.6).maximise("memory", Node::memory, 0.4);
    }

    @Test
    void returnsTheCallersObjectsWithTheScoresOfTheMatrix() {
        Ranker<Node> ranker = builder().build();
        Standings<Node> standings = ranker.rank(NODES);

        assertThat(standings.best()).containsSame(MEDIUM);
        assertThat(standings.all()).containsExactly(MEDIUM, SMALL, LARGE);
        assertThat(standings.rank(LARGE)).isEqualTo(3);
        assertThat(standings.ranking().scores()).containsExactly(ranker.topsis().score(new double[][] {
            {0.10, 0.19, 0.38}, {4, 24, 32}
        }));
        assertThat(ranker.rank(List.of()).best()).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ranker.rank(List.of(SMALL, SMALL)))
                .withMessageContaining("'small' appears twice");
    }

    @Test
    void anItemThatFailsAConstraintIsExplainedAndMovesNoScore() {
        Standings<Node> standings = builder()
                .requireAtLeast("memory", Node::memory, 8)
                .requireAtMost("price", Node::price, 1)
                .require("not small", node -> !node.name().equals("small"))
                .build()
                .rank(List.of(SMALL, MEDIUM, UNPRICED, LARGE));

        assertThat(standings.excluded())
                .map(Object::toString)
                .containsExactly(
                        "small (memory is 4, below the limit of 8; fails 'not small')", "unpriced (price is missing)");
        assertThat(standings.score(LARGE))
                .isEqualTo(builder().build().rank(List.of(MEDIUM, LARGE)).score(LARGE));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> standings.explain(SMALL))
                .withMessageContaining("below the limit of 8");
    }

    @Test
    void theNearestToATargetWins() {
        Standings<Node> standings = Ranker.builder(Node::name)
                .target("memory", Node::memory, 20, 1)
                .build()
                .rank(NODES);

        assertThat(standings.all()).containsExactly(MEDIUM, LARGE, SMALL);
        assertThat(standings.explain(LARGE).toString()).contains("distance of memory from 20 is 12 (best 4, worst 16)");
    }

    @Test
    void aMissingValueIsRefusedCountedAsTheWorstOrSkipped() {
        List<Node> nodes = List.of(SMALL, MEDIUM, LARGE, UNPRICED);
        Node asWorst = new Node("unpriced", 0.38, 24);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder().build().rank(nodes))
                .withMessageContaining("'price' is missing for 'unpriced'");
        assertThat(builder()
                        .missing(Ranker.Missing.WORST)
                        .build()
                        .rank(nodes)
                        .ranking()
                        .scores())
                .containsExactly(builder()
                        .build()
                        .rank(List.of(SMALL, MEDIUM, LARGE, asWorst))
                        .ranking()
                        .scores());
        assertThat(builder().missing(Ranker.Missing.SKIP).build().rank(nodes).excluded())
                .containsExactly(new Standings.Excluded<>(UNPRICED, "unpriced", List.of("price is missing")));
    }

    @Test
    void boundsOrACapKeepAnOutlierFromFlippingTheWinner() {
        List<Node> nodes = List.of(SMALL, MEDIUM, LARGE, new Node("typo", 1900.0, 24));
        Ranker<Node> bounded = Ranker.builder(Node::name)
                .add(Criterion.cost("price", 0.6).within(0, 0.5), Node::price)
                .maximise("memory", Node::memory, 0.4)
                .build();

        assertThat(builder().build().rank(nodes).best()).contains(LARGE);
        assertThat(bounded.rank(nodes).best()).contains(MEDIUM);
        assertThat(builder().capOutliers().build().rank(nodes).best()).contains(MEDIUM);
    }

    @Test
    void resultsReadWellInALog() {
        Standings<Node> standings = builder()
                .method(RankingMethod.WEIGHTED_SUM)
                .missing(Ranker.Missing.SKIP)
                .build()
                .rank(List.of(SMALL, MEDIUM, LARGE, UNPRICED));

        assertThat(standings)
                .hasToString("3 ranked by weighted sum: #1 medium (0.6929), #2 small (0.6000), #3 large (0.4000);"
                        + " left out: unpriced (price is missing)");
        assertThat(standings.explain(MEDIUM))
                .hasToString(
                        "medium scores 0.6929: price is 0.19 (best 0.1, worst 0.38), memory is 24 (best 32, worst 4);"
                                + " it loses most on price");
        assertThat(standings.compare(LARGE, MEDIUM))
                .hasToString(
                        "large trails medium by 0.2929: price -0.4071 (0.38 against 0.19), memory +0.1143 (32 against 24)");
    }

    @Property(seed = "4", tries = 60)
    void aLiveRankingAnswersAsRankingFromScratchDoes(
            @ForAll RankingMethod method, @ForAll boolean skip, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Ranker.Builder<Node> builder = builder()
                .method(method)
                .missing(skip ? Ranker.Missing.SKIP : Ranker.Missing.WORST)
                .requireAtLeast("memory", Node::memory, 8);
        Ranker<Node> ranker = (random.nextInt(4) == 0 ? builder.capOutliers() : builder).build();
        LiveRanking<Node> live = ranker.live();
        Map<String, Node> present = new LinkedHashMap<>();
        for (int step = 0; step < 60; step++) {
            Node node = new Node(
                    "n" + random.nextInt(12), random.nextInt(12) == 0 ? null : random.nextDouble(), random.nextInt(64));
            if (random.nextInt(4) == 0) {
                assertThat(live.remove(node)).isEqualTo(present.remove(node.name()) != null);
            } else {
                live.put(node);
                present.put(node.name(), node);
            }
            Standings<Node> fresh = ranker.rank(present.values());

            assertThat(live.best()).isEqualTo(fresh.best());
            assertThat(live.top(3)).isEqualTo(fresh.top(3));
            assertThat(live.excluded()).isEqualTo(fresh.excluded());
            fresh.all()
                    .forEach(each -> assertThat(live.explain(each).toIdeal())
                            .isCloseTo(fresh.explain(each).toIdeal(), within(1e-12)));
        }
    }

    @Test
    void aRefusedPutChangesNothing() {
        LiveRanking<Node> live = builder().build().live();
        NODES.forEach(live::put);

        assertThatIllegalArgumentException().isThrownBy(() -> live.put(new Node("medium", null, 1)));
        assertThat(live.best()).containsSame(MEDIUM);
    }
}
