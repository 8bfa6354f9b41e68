package io.emk.bench.decision;

import io.emk.model.policy.internal.WaterFill;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Seeded claims on three resources, in whole steps (1m, 1Mi, 1Mi). Requests spread over two orders of magnitude, a
 * quarter of the tenants have a floor, and the capacity is 60% of all requests.
 */
final class Claims {
    static final int RESOURCES = 3;

    private static final long[] SMALLEST_REQUEST = {500, 1024, 4096};

    final double[] weights;
    final long[][] requests;
    final long[][] floors;
    final long[] capacity = new long[RESOURCES];

    private final long[] zeros;

    Claims(int tenants) {
        SplittableRandom random = new SplittableRandom(3);
        weights = new double[tenants];
        requests = new long[RESOURCES][tenants];
        floors = new long[RESOURCES][tenants];
        zeros = new long[tenants];
        for (int tenant = 0; tenant < tenants; tenant++) {
            // YARN's weights are floats.
            weights[tenant] = (float) random.nextDouble(1, 4);
            boolean hasFloor = random.nextInt(4) == 0;
            for (int resource = 0; resource < RESOURCES; resource++) {
                requests[resource][tenant] = (long) (SMALLEST_REQUEST[resource] * Math.pow(100, random.nextDouble()));
                floors[resource][tenant] = hasFloor ? requests[resource][tenant] / 2 : 0;
            }
        }
        Arrays.setAll(capacity, resource -> Arrays.stream(requests[resource]).sum() * 6 / 10);
    }

    /** Divides one resource by YARN's rule, a share of weight × level held between the floor and the request. */
    long[] divide(int resource) {
        long[] shares = floors[resource].clone();
        WaterFill.fill(capacity[resource], 1, weights, zeros, requests[resource], shares);
        return shares;
    }
}
