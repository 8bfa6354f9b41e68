package io.emk.adapters.kubernetes.quota;

import java.time.Instant;

/** What a pool's loop has learnt of its namespaces, beyond what the watches show. */
record PoolMemory(Arrivals arrivals, Stalls stalls, Complaints complaints, Reprieves reprieves) {
    PoolMemory() {
        this(new Arrivals(), new Stalls(), new Complaints(), new Reprieves());
    }

    void forgetOld(Instant now) {
        stalls.forgetOld(now);
        complaints.forgetOld(now);
        reprieves.forgetOld(now);
    }
}
