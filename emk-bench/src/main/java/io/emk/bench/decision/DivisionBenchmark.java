package io.emk.bench.decision;

import io.emk.bench.Microbenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Dividing one resource. */
@Fork(jvmArgsPrepend = {})
public class DivisionBenchmark extends Microbenchmark {
    @Param({"100", "1000", "10000", "100000", "1000000"})
    public int tenants;

    private Claims claims;

    @Setup
    public void setUp() {
        claims = new Claims(tenants);
    }

    @Benchmark
    public long[] divide() {
        return claims.divide(0);
    }
}
