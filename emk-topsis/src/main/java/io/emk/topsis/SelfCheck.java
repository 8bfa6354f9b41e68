package io.emk.topsis;

import java.util.List;

/** Compares a dynamic matrix's answers with a ranking made from scratch. */
final class SelfCheck {
    private static final double TOLERANCE = 1e-12;

    private SelfCheck() {}

    static void score(Ranking fresh, String id, double score) {
        if (!(Math.abs(score - fresh.score(id)) <= TOLERANCE)) {
            throw failure("'%s' scores %s, and %s from scratch".formatted(id, score, fresh.score(id)));
        }
    }

    /** Checks each leader's score and place. Scores that are within the tolerance may come in either order. */
    static void leaders(Ranking fresh, List<Ranked> leaders, int count) {
        List<Ranked> expected = fresh.top(count);
        if (leaders.size() != expected.size()) {
            throw failure("there are %d leaders, and %d from scratch".formatted(leaders.size(), expected.size()));
        }
        for (int place = 0; place < leaders.size(); place++) {
            Ranked leader = leaders.get(place);
            score(fresh, leader.id(), leader.score());
            if (expected.get(place).score() - fresh.score(leader.id()) > 2 * TOLERANCE) {
                throw failure("place %d has %s, and %s from scratch".formatted(place + 1, leader, expected.get(place)));
            }
        }
    }

    private static IllegalStateException failure(String finding) {
        return new IllegalStateException("The dynamic matrix failed its self-check: " + finding
                + ". Make sure that only one thread uses it at a time; if so, report this as a bug.");
    }
}
