package io.emk.model.replay.quota;

import io.emk.model.policy.quota.QuotaChange;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** A quota policy in a replay. An instance serves one run. */
@FunctionalInterface
interface Contender {
    /** Where a policy's writes go. */
    interface Writer {
        void write(int tenant, Resources quota);
    }

    /** Has its turn in a step, after the first admissions. */
    void react(int step, Cluster cluster, Writer writer);

    /** No quotas at all: only the capacity limits. */
    static Contender unlimited() {
        return (step, cluster, writer) -> {
            if (step == 0) {
                cluster.liftQuotas();
            }
        };
    }

    /** Splits each resource once, in proportion to the tenants' parts of it, and never again. */
    static Contender split(Schedule schedule, IntFunction<double[]> partsOfResource) {
        return (step, cluster, writer) -> {
            if (step > 0) {
                return;
            }
            List<String> resources = schedule.capacity.names();
            long[][] quotas = new long[schedule.tenants.size()][resources.size()];
            for (int r = 0; r < resources.size(); r++) {
                double[] parts = partsOfResource.apply(r);
                double total = Arrays.stream(parts).sum();
                long capacity = schedule.capacity.get(resources.get(r));
                long left = capacity;
                for (int tenant = 0; tenant < quotas.length; tenant++) {
                    quotas[tenant][r] = Math.min(left, (long) (capacity * parts[tenant] / total));
                    left -= quotas[tenant][r];
                }
            }
            for (int tenant = 0; tenant < quotas.length; tenant++) {
                writer.write(tenant, schedule.capacity.withAmounts(quotas[tenant]));
            }
        };
    }

    /** The real planner. It learns of a tenant when the tenant's first instance arrives. */
    final class Planned implements Contender {
        private final Schedule schedule;
        private final QuotaPlanner planner;
        private final List<Tenant> tenants;
        private QuotaState state = QuotaState.EMPTY;

        Planned(Schedule schedule, QuotaSettings settings) {
            this.schedule = schedule;
            planner = new QuotaPlanner(settings);
            tenants = schedule.tenants.stream()
                    .map(id -> Tenant.builder(id).build())
                    .toList();
        }

        @Override
        public void react(int step, Cluster cluster, Writer writer) {
            Instant now = Instant.ofEpochSecond((long) step * Schedule.STEP_SECONDS);
            QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(now, schedule.capacity);
            for (int tenant = 0; tenant < tenants.size(); tenant++) {
                if (cluster.hasArrived(tenant)) {
                    snapshot.add(tenants.get(tenant), cluster.observe(tenant));
                }
            }
            QuotaPlan plan = planner.plan(snapshot.build(), state);
            state = plan.state();
            for (QuotaChange change : plan.changes()) {
                writer.write(
                        Collections.binarySearch(
                                schedule.tenants, change.tenant().id()),
                        change.after());
            }
        }
    }
}
