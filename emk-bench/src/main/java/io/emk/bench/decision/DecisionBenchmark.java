package io.emk.bench.decision;

import io.emk.bench.Microbenchmark;
import io.emk.model.policy.quota.QuotaPlan;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** The whole decision, from a snapshot: score, divide three resources, list the writes, and update the history. */
public class DecisionBenchmark extends Microbenchmark {
    @Param({"100", "1000", "10000", "100000", "1000000"})
    public int tenants;

    private BusyPool pool;

    @Setup
    public void setUp() {
        pool = new BusyPool(tenants);
        if (BusyPool.newPlanner().plan(pool.snapshot, pool.state).changes().isEmpty()) {
            throw new IllegalStateException("The pool needs no write, so there is too little to measure.");
        }
    }

    @Benchmark
    public void decide(Blackhole sink) {
        QuotaPlan plan = BusyPool.newPlanner().plan(pool.snapshot, pool.state);
        sink.consume(plan.changes());
        sink.consume(plan.state());
    }
}
