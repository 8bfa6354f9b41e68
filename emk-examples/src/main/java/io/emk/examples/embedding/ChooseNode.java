package io.emk.examples.embedding;

import io.emk.topsis.Ranker;
import io.emk.topsis.Ranker.Standings;
import java.util.List;

/** The README's example. It needs {@code emk-topsis} and nothing else. */
final class ChooseNode {
    private ChooseNode() {}

    record Node(String name, double hourlyPrice, int freeMemory) {}

    /** Prints the best of four nodes, and why. */
    public static void main(String[] args) {
        List<Node> nodes = List.of(
                new Node("tiny", 0.02, 1),
                new Node("small", 0.10, 4),
                new Node("medium", 0.19, 24),
                new Node("large", 0.38, 32));

        Ranker<Node> ranker = Ranker.builder(Node::name)
                .minimise("hourlyPrice", Node::hourlyPrice, 0.6)
                .maximise("freeMemory", Node::freeMemory, 0.4)
                .requireAtLeast("freeMemory", Node::freeMemory, 2)
                .build();
        Standings<Node> standings = ranker.rank(nodes);
        Node best = standings.best().orElseThrow(); // medium

        System.out.println(standings);
        System.out.println(standings.explain(best));
    }
}
