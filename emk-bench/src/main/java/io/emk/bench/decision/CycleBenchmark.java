package io.emk.bench.decision;

import io.emk.bench.Microbenchmark;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.types.Resources;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The whole calls of an operator's loop, on a {@link SettledPool}. */
public class CycleBenchmark extends Microbenchmark {
    @Param({"10000", "100000"})
    public int tenants;

    private SettledPool pool;

    @Setup
    public void setUp() {
        pool = new SettledPool(tenants);
    }

    /** What a loop keeps from one cycle to the next. */
    @State(Scope.Benchmark)
    public static class Loop {
        private final QuotaPlanner planner = BusyPool.newPlanner();
        private final SplittableRandom random = new SplittableRandom(6);
        private QuotaSnapshot snapshot;
        private QuotaAdmission admission;

        @Setup
        public void setUp(CycleBenchmark benchmark) {
            snapshot = benchmark.pool.build();
            admission = planner.plan(snapshot, benchmark.pool.state).admission();
        }
    }

    /** Builds the snapshot, and plans with a planner that has seen nothing. */
    @Benchmark
    public QuotaState fromScratch() {
        return BusyPool.newPlanner().plan(pool.build(), pool.state).state();
    }

    @Benchmark
    public QuotaState afterOneChange(Loop loop) {
        loop.snapshot = pool.changeOne(loop.snapshot, loop.random);
        pool.state = loop.planner.plan(loop.snapshot, pool.state).state();
        return pool.state;
    }

    /** Decides the dearest case: a pod that is over its quota, in a pool where a donor must pay for the raise. */
    @Benchmark
    public QuotaAdmission.Decision admission(Loop loop) {
        int i = loop.random.nextInt(tenants);
        QuotaAdmission.Decision decision = loop.admission.decide(
                pool.tenants.get(i).namespace(),
                pool.seen.get(i).quota().orElseThrow().with(Resources.CPU, 100_000));
        if (!(decision instanceof QuotaAdmission.Raise)) {
            throw new IllegalStateException("The pod needs no raise, or gets none: " + decision);
        }
        return decision;
    }
}
