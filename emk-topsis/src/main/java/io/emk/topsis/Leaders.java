package io.emk.topsis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Keeps the best few of the alternatives offered to it: by score, then by id. */
final class Leaders {
    private static final Comparator<Entry> BEST_FIRST =
            Comparator.comparingDouble(Entry::score).reversed().thenComparing(Entry::id);

    private final int count;
    private final PriorityQueue<Entry> worstFirst = new PriorityQueue<>(BEST_FIRST.reversed());
    private double threshold;

    private record Entry(int row, String id, double score) {}

    Leaders(int count) {
        this.count = requireCount(count);
        threshold = count == 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }

    static int requireCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("The top %d were asked for. Ask for 0 or more.".formatted(count));
        }
        return count;
    }

    /** Returns the score below which an offer changes nothing. */
    double threshold() {
        return threshold;
    }

    void offer(int row, String id, double score) {
        if (score < threshold
                || (score == threshold && id.compareTo(worstFirst.element().id()) > 0)) {
            return;
        }
        worstFirst.add(new Entry(row, id, score));
        if (worstFirst.size() > count) {
            worstFirst.remove();
        }
        if (worstFirst.size() == count) {
            threshold = worstFirst.element().score();
        }
    }

    /** Returns the leaders' rows, best first. */
    IntStream rows() {
        return worstFirst.stream().sorted(BEST_FIRST).mapToInt(Entry::row);
    }

    List<Ranked> ranked() {
        List<Ranked> ranked = new ArrayList<>(worstFirst.size());
        for (Entry entry : worstFirst.stream().sorted(BEST_FIRST).toList()) {
            int place = ranked.size();
            boolean tied = place > 0 && ranked.get(place - 1).score() == entry.score();
            ranked.add(new Ranked(
                    entry.id(), entry.score(), tied ? ranked.get(place - 1).rank() : place + 1));
        }
        return List.copyOf(ranked);
    }
}
