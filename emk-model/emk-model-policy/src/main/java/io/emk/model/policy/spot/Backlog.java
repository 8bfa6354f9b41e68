package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotState.Batch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Jobs in the order of their arrival, in batches. Every operation but {@link #spread} errs towards making a job older. Immutable. */
record Backlog(List<Batch> batches) {
    static final Backlog EMPTY = new Backlog(List.of());

    // The batches are kept in a resource's status, so their number is bounded.
    static final int MOST_BATCHES = 64;

    private static final int SLICES = 16;

    long size() {
        long size = 0;
        for (Batch batch : batches) {
            size += batch.count();
        }
        return size;
    }

    Optional<Instant> oldest() {
        return batches.isEmpty() ? Optional.empty() : Optional.of(batches.get(0).since());
    }

    Backlog plus(Instant since, long jobs) {
        if (jobs <= 0) {
            return this;
        }
        List<Batch> more = new ArrayList<>(batches);
        more.add(new Batch(since, jobs));
        if (more.size() > MOST_BATCHES) {
            mergeClosest(more);
        }
        return new Backlog(more);
    }

    /** Drops the oldest jobs until no more than so many are left. */
    Backlog newest(long jobs) {
        long done = size() - jobs;
        List<Batch> left = new ArrayList<>();
        for (Batch batch : batches) {
            if (batch.count() > done) {
                left.add(done > 0 ? new Batch(batch.since(), batch.count() - done) : batch);
            }
            done -= batch.count();
        }
        return new Backlog(left);
    }

    /** Takes the broker's word for the oldest job: the first batch is that old, and none is older. */
    Backlog startingAt(Instant oldest) {
        long first = 0;
        int next = 0;
        while (next < batches.size() && (next == 0 || !batches.get(next).since().isAfter(oldest))) {
            first += batches.get(next++).count();
        }
        if (first == 0) {
            return this;
        }
        List<Batch> dated = new ArrayList<>(List.of(new Batch(oldest, first)));
        dated.addAll(batches.subList(next, batches.size()));
        return new Backlog(dated);
    }

    /** Spreads each batch evenly up to the next one or the present, and over no more than {@code longest}. */
    Backlog spread(Instant now, Duration longest) {
        List<Batch> slices = new ArrayList<>();
        for (int i = 0; i < batches.size(); i++) {
            Batch batch = batches.get(i);
            Duration gap = Duration.between(
                    batch.since(), i + 1 < batches.size() ? batches.get(i + 1).since() : now);
            Duration step = (gap.compareTo(longest) < 0 ? gap : longest).dividedBy(SLICES);
            long left = batch.count();
            for (int slice = 0; left > 0; slice++) {
                long count = -Math.floorDiv(-left, SLICES - slice);
                slices.add(new Batch(batch.since().plus(step.multipliedBy(slice)), count));
                left -= count;
            }
        }
        return new Backlog(slices);
    }

    // Merges the neighbours that together span the least time; on a tie the newest, whose deadline is furthest off.
    private static void mergeClosest(List<Batch> batches) {
        int closest = 0;
        for (int i = 1; i + 2 < batches.size(); i++) {
            if (span(batches, i).compareTo(span(batches, closest)) <= 0) {
                closest = i;
            }
        }
        Batch older = batches.get(closest);
        long both = older.count() + batches.remove(closest + 1).count();
        batches.set(closest, new Batch(older.since(), both));
    }

    private static Duration span(List<Batch> batches, int first) {
        return Duration.between(
                batches.get(first).since(), batches.get(first + 2).since());
    }
}
