package io.emk.model.types.tenant;

import io.emk.model.types.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is seen of one tenant's namespace at one moment. Immutable. */
public final class TenantObservation {
    /** A namespace that uses nothing, waits for nothing and has no quota yet. */
    public static final TenantObservation IDLE = builder().build();

    private final Resources used;
    private final @Nullable Resources quota;
    private final @Nullable Resources enforced;
    private final List<BlockedPods> blocked;
    private final @Nullable TenantMetrics metrics;
    private final boolean frozen;
    // Null where all of it is empty, which keeps a pool of a million tenants small.
    private final @Nullable Details details;

    private record Details(
            Resources otherQuota,
            Resources expected,
            Resources batch,
            Resources rolloutRoom,
            Resources surgePod,
            Resources rolloutPod,
            Resources surgeInUse,
            Optional<Resources> replacing,
            List<RunningPod> pods,
            List<RunningPod> terminating,
            Map<String, Integer> budgets) {
        static final Details NONE = new Builder().details();
    }

    private TenantObservation(Builder builder) {
        used = builder.used;
        quota = builder.quota;
        enforced = builder.enforced;
        blocked = List.copyOf(builder.blocked);
        metrics = builder.metrics;
        frozen = builder.frozen;
        details = builder.hasDetails ? builder.details() : null;
    }

    /** Starts from {@link #IDLE}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts from this observation. */
    public Builder toBuilder() {
        Builder builder = new Builder().used(used).frozen(frozen);
        builder.quota = quota;
        builder.enforced = enforced;
        builder.blocked.addAll(blocked);
        builder.metrics = metrics;
        replacing().ifPresent(builder::replacing);
        return details == null
                ? builder
                : builder.otherQuota(otherQuota())
                        .expected(expected())
                        .batch(batch())
                        .rolloutRoom(rolloutRoom())
                        .surgePod(surgePod())
                        .rollingOut(rolloutPod(), surgeInUse())
                        .pods(pods(), budgets());
    }

    /** Returns what its pods request now. */
    public Resources used() {
        return used;
    }

    /** Returns the quota last written for it: {@code spec.hard}. */
    public Optional<Resources> quota() {
        return Optional.ofNullable(quota);
    }

    /** Returns the quota in force, {@code status.hard}, which can lag behind {@link #quota}. */
    public Optional<Resources> enforced() {
        return Optional.ofNullable(enforced == null ? quota : enforced);
    }

    /** Returns the pods that its quota refuses, in the order in which they should get room. */
    public List<BlockedPods> blocked() {
        return blocked;
    }

    /** Returns use, expected and blocked pods, and rollout room together. */
    public Resources liveDemand() {
        Resources demand = details == null ? used : used.plus(expected()).plus(rolloutRoom());
        for (BlockedPods pods : blocked) {
            demand = demand.plus(pods.total());
        }
        return demand;
    }

    /** Returns its latest metrics. */
    public Optional<TenantMetrics> metrics() {
        return Optional.ofNullable(metrics);
    }

    /** Returns whether its quota cannot be written now, so that a plan must work around what it holds. */
    public boolean frozen() {
        return frozen;
    }

    /** Returns false if {@link #otherQuota} and all that follows it are sure to be empty. */
    public boolean hasDetails() {
        return details != null;
    }

    /** Returns the tightest limits of the namespace's other ResourceQuotas without scopes. They act as a ceiling. */
    public Resources otherQuota() {
        return details().otherQuota();
    }

    /** Returns what its controllers still want, and have not been refused: after a redeploy, a crash or a drain. */
    public Resources expected() {
        return details().expected();
    }

    /** Returns the part of its use whose pods run to an end, as a Job's do. Their room is not held once they have. */
    public Resources batch() {
        return details().batch();
    }

    /** Returns the further room that its workloads would use in a rolling update. */
    public Resources rolloutRoom() {
        return details().rolloutRoom();
    }

    /** Returns the largest pod that one of its rolling updates would have to add before it may remove one. */
    public Resources surgePod() {
        return details().surgePod();
    }

    /** Returns the pod that a rolling update under way must add before it may remove one, or nothing. */
    public Resources rolloutPod() {
        return details().rolloutPod();
    }

    /** Returns the part of its use that rolling updates take beyond the size of their workloads. */
    public Resources surgeInUse() {
        return details().surgeInUse();
    }

    /**
     * Returns the part of its expected and blocked pods that take the place of pods which a rolling update has removed. It
     * is empty unless an update is under way.
     */
    public Optional<Resources> replacing() {
        return details().replacing();
    }

    /** Returns its pods, if they were given. Only these can be evicted. */
    public List<RunningPod> pods() {
        return details().pods();
    }

    /** Returns those of its {@link #pods} that are terminating. */
    public List<RunningPod> terminating() {
        return details().terminating();
    }

    /** Returns how many disruptions each of its PodDisruptionBudgets allows now, by name. */
    public Map<String, Integer> budgets() {
        return details().budgets();
    }

    private Details details() {
        return details == null ? Details.NONE : details;
    }

    @Override
    public String toString() {
        return "TenantObservation[used={%s}, quota={%s}, enforced={%s}, blocked=%s, expected={%s}, frozen=%s]"
                .formatted(used, quota, enforced, blocked, expected(), frozen);
    }

    /** Collects an observation. Each setter is described at the getter of its name. */
    public static final class Builder {
        private Resources used = Resources.NONE;
        private @Nullable Resources quota;
        private @Nullable Resources enforced;
        private final List<BlockedPods> blocked = new ArrayList<>();
        private @Nullable TenantMetrics metrics;
        private boolean frozen;
        private boolean hasDetails;
        private Resources otherQuota = Resources.NONE;
        private Resources expected = Resources.NONE;
        private Resources batch = Resources.NONE;
        private Resources rolloutRoom = Resources.NONE;
        private Resources surgePod = Resources.NONE;
        private Resources rolloutPod = Resources.NONE;
        private Resources surgeInUse = Resources.NONE;
        private Optional<Resources> replacing = Optional.empty();
        private List<RunningPod> pods = List.of();
        private Map<String, Integer> budgets = Map.of();

        private Builder() {}

        /** Sets what the pods request now. */
        public Builder used(Resources used) {
            this.used = used;
            return this;
        }

        /** Sets the quota last written. */
        public Builder quota(Resources quota) {
            this.quota = quota;
            return this;
        }

        /** Sets the quota in force. Unless set, it is the one last written. */
        public Builder enforced(Resources enforced) {
            this.enforced = enforced;
            return this;
        }

        /** Adds {@code count} blocked pods, at least one, after those added before. */
        public Builder blocked(Resources each, int count) {
            blocked.add(new BlockedPods(each, count));
            return this;
        }

        /** Sets the latest metrics. */
        public Builder metrics(TenantMetrics metrics) {
            this.metrics = metrics;
            return this;
        }

        /** Says whether the quota cannot be written now. */
        public Builder frozen(boolean frozen) {
            this.frozen = frozen;
            return this;
        }

        /** Sets the limits of other quotas. */
        public Builder otherQuota(Resources limits) {
            otherQuota = detail(limits);
            return this;
        }

        /** Sets what controllers still want. */
        public Builder expected(Resources expected) {
            this.expected = detail(expected);
            return this;
        }

        /** Sets the part of use that runs to an end. */
        public Builder batch(Resources batch) {
            this.batch = detail(batch);
            return this;
        }

        /** Sets the room for rolling updates. */
        public Builder rolloutRoom(Resources rolloutRoom) {
            this.rolloutRoom = detail(rolloutRoom);
            return this;
        }

        /** Sets the pod without which a rolling update could not begin. */
        public Builder surgePod(Resources pod) {
            surgePod = detail(pod);
            return this;
        }

        /** Says that a rolling update must add a pod before it may remove one. Do not list its surge among the blocked pods as well. */
        public Builder rollingOut(Resources rolloutPod, Resources surgeInUse) {
            this.rolloutPod = detail(rolloutPod);
            this.surgeInUse = detail(surgeInUse);
            return this;
        }

        /** Says that a rolling update is under way, and what it has removed and not yet replaced, if anything. */
        public Builder replacing(Resources replacing) {
            this.replacing = Optional.of(replacing);
            hasDetails = true;
            return this;
        }

        /** Sets the pods, and how many disruptions each budget allows. A budget that is not named allows none. */
        public Builder pods(List<RunningPod> pods, Map<String, Integer> budgets) {
            this.pods = List.copyOf(pods);
            this.budgets = Map.copyOf(budgets);
            hasDetails |= !pods.isEmpty();
            return this;
        }

        /** Returns the observation. */
        public TenantObservation build() {
            return new TenantObservation(this);
        }

        private Resources detail(Resources amounts) {
            hasDetails |= !amounts.isEmpty();
            return amounts;
        }

        private Details details() {
            List<RunningPod> terminating =
                    pods.stream().filter(pod -> pod.goneBy().isPresent()).toList();
            return new Details(
                    otherQuota,
                    expected,
                    batch,
                    rolloutRoom,
                    surgePod,
                    rolloutPod,
                    surgeInUse,
                    replacing,
                    pods,
                    terminating,
                    budgets);
        }
    }

    /**
     * A pod that counts against its quota, as far as taking room back needs to know it.
     *
     * @param name unique in its namespace
     * @param uid tells it from a later pod of the same name
     * @param requests what it counts against the quota
     * @param started when it was created
     * @param priority its pod priority
     * @param ready whether it is serving
     * @param control what happens if it is evicted
     * @param budgets the names of the PodDisruptionBudgets that have a say in its eviction
     * @param goneBy when its grace period ends, if it is terminating
     */
    public record RunningPod(
            String name,
            String uid,
            Resources requests,
            Instant started,
            int priority,
            boolean ready,
            Control control,
            List<String> budgets,
            Optional<Instant> goneBy) {
        /** What happens to a pod that is evicted. */
        public enum Control {
            /** Its controller will ask for another. */
            REPLACED,
            /** Nothing replaces it, so it goes last. */
            BARE,
            /** It never goes: a DaemonSet's, a mirror or a system-critical pod. */
            PINNED
        }

        /** Copies the list. */
        public RunningPod {
            budgets = List.copyOf(budgets);
        }

        /** Returns a ready pod of priority 0, which has a controller and no budget. Its name serves as its uid. */
        public static RunningPod of(String name, Resources requests, Instant started) {
            return new RunningPod(
                    name, name, requests, started, 0, true, Control.REPLACED, List.of(), Optional.empty());
        }
    }

    /**
     * Like pods that a workload wants and its quota refuses.
     *
     * @param each what one of them requests
     * @param count how many, at least one
     */
    public record BlockedPods(Resources each, int count) {
        /** Refuses a count below one with {@link IllegalArgumentException}. */
        public BlockedPods {
            if (count < 1) {
                throw new IllegalArgumentException(
                        "The count of blocked pods is %d. Use one or more.".formatted(count));
            }
        }

        /** Returns what they request together. */
        public Resources total() {
            return each.times(count);
        }
    }
}
