package io.emk.bench.decision;

import io.emk.bench.Microbenchmark;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies.ComputeFairShares;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Hadoop YARN's own allocator on the same {@link Claims}. Its queues are ready made, and its shares checked first. */
@Fork(jvmArgsPrepend = {})
public class YarnBenchmark extends Microbenchmark {

    @Param({"100", "1000", "10000", "100000", "1000000"})
    public int tenants;

    private final List<YarnQueue> queues = new ArrayList<>();
    private List<String> types;
    private Resource capacity;

    @Setup
    public void setUp() {
        Claims claims = new Claims(tenants);
        // YARN holds vcores in an int, which a million tenants' millicores overflow. A type of our own is a long.
        boolean fitsVcores = claims.capacity[0] <= Integer.MAX_VALUE;
        types = List.of(fitsVcores ? "vcores" : "millicores", "memory-mb", "disk");
        Configuration configuration = new Configuration(false);
        configuration.set(YarnConfiguration.RESOURCE_TYPES, fitsVcores ? "disk" : "millicores,disk");
        ResourceUtils.resetResourceTypes(configuration);
        capacity = resource(type -> claims.capacity[type]);
        for (int index = 0; index < tenants; index++) {
            int tenant = index;
            queues.add(new YarnQueue(
                    (float) claims.weights[tenant],
                    resource(type -> claims.floors[type][tenant]),
                    resource(type -> claims.requests[type][tenant]),
                    resource(type -> 0)));
        }
        divideThree();
        for (int type = 0; type < types.size(); type++) {
            requireSameShares(claims.divide(type), types.get(type));
        }
    }

    private void requireSameShares(long[] ours, String type) {
        for (int tenant = 0; tenant < tenants; tenant++) {
            long theirs = queues.get(tenant).getFairShare().getResourceValue(type);
            // YARN rounds the last step up for all who tie, where EMK stops at the capacity.
            if (Math.abs(theirs - ours[tenant]) > 1) {
                throw new IllegalStateException("Tenant %d gets %d %s from YARN, and %d from EMK."
                        .formatted(tenant, theirs, type, ours[tenant]));
            }
        }
    }

    private Resource resource(IntToLongFunction amounts) {
        Resource resource = Resource.newInstance(0, 0);
        for (int type = 0; type < types.size(); type++) {
            resource.setResourceValue(types.get(type), amounts.applyAsLong(type));
        }
        return resource;
    }

    @Benchmark
    public void divide() {
        ComputeFairShares.computeShares(queues, capacity, types.get(0));
    }

    @Benchmark
    public void divideThree() {
        for (String type : types) {
            ComputeFairShares.computeShares(queues, capacity, type);
        }
    }
}
