package io.emk.bench.dissertation;

import io.emk.model.replay.internal.quota.QuotaTrace;
import io.emk.model.types.Resources;
import java.util.SplittableRandom;

/**
 * Synthetic load on the dissertation's cluster: four hours of pods from six tenants, arriving at random. Tenants differ
 * in size, and half-way through the largest becomes the smallest.
 */
enum Load {
    LIGHT(0.3),
    MODERATE(0.6),
    HEAVY(1.0);

    /** Four workers of 4 CPUs and 11 GB, taken as one pool. */
    static final Resources CAPACITY = Resources.parse("cpu=4,memory=11G").times(4);

    static final int MINUTES = 240;
    static final int SHIFT_MINUTE = MINUTES / 2;
    static final double MEAN_LIFE_SECONDS = 20 * 60;

    private static final double[] TENANT_SHARES = {0.35, 0.25, 0.15, 0.12, 0.08, 0.05};
    private static final long[] POD_MILLICORES = {100, 250, 500, 750};
    private static final double MEAN_POD_MILLICORES = 400;
    private static final long BYTES_A_MILLICORE = 2L << 20;

    /** The mean CPU demand, as a fraction of the capacity. */
    private final double offered;

    Load(double offered) {
        this.offered = offered;
    }

    QuotaTrace trace(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double podsASecond = offered * CAPACITY.get(Resources.CPU) / MEAN_POD_MILLICORES / MEAN_LIFE_SECONDS;
        double last = MINUTES * 60.0;
        // An empty pod pins both ends of the trace, so that the shift falls on the same step in every run.
        QuotaTrace.Builder trace = QuotaTrace.builder().add("tenant-0", 0, last, Resources.NONE);
        // Arrivals begin early, so that the cluster is already at its steady load at the start.
        for (double start = -5 * MEAN_LIFE_SECONDS; start < last; start += random.nextExponential() / podsASecond) {
            int bySize = pickTenant(random.nextDouble());
            int tenant = start < SHIFT_MINUTE * 60 ? bySize : TENANT_SHARES.length - 1 - bySize;
            long cpu = POD_MILLICORES[random.nextInt(POD_MILLICORES.length)];
            double end = start + MEAN_LIFE_SECONDS * random.nextExponential();
            if (end > 0) {
                trace.add(
                        "tenant-" + tenant,
                        start < 0 ? Double.NEGATIVE_INFINITY : start,
                        end > last ? Double.POSITIVE_INFINITY : end,
                        Resources.of(Resources.CPU, cpu).with(Resources.MEMORY, cpu * BYTES_A_MILLICORE));
            }
        }
        return trace.build();
    }

    private static int pickTenant(double draw) {
        int tenant = 0;
        for (double sum = TENANT_SHARES[0]; draw >= sum && tenant < TENANT_SHARES.length - 1; ) {
            sum += TENANT_SHARES[++tenant];
        }
        return tenant;
    }
}
