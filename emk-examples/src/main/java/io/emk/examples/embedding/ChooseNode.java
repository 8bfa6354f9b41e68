package io.emk.examples.embedding;

import io.emk.topsis.Ranking;
import io.emk.topsis.Topsis;
import java.util.List;

/** The README's example. It needs {@code emk-topsis} and nothing else. */
public final class ChooseNode {
    private ChooseNode() {}

    /** Prints the best of three nodes, and why. */
    public static void main(String[] args) {
        Topsis topsis = Topsis.builder()
                .minimise("hourlyPrice", 0.6)
                .maximise("freeMemory", 0.4)
                .build();
        double[] hourlyPrice = {0.10, 0.19, 0.38};
        double[] freeMemory = {4, 24, 32};
        Ranking ranking = topsis.rank(List.of("small", "medium", "large"), hourlyPrice, freeMemory);
        System.out.println(ranking.best().id()); // medium
        System.out.println(ranking.compare("medium", "large"));
    }
}
