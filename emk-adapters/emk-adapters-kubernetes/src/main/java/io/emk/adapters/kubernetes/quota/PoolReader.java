package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads one pool again and again. It takes over from the last reading each member in whose namespaces nothing has changed, so
 * that the planner and the reports can tell by identity what needs no work. Not thread-safe.
 */
final class PoolReader {
    private final ClusterView cluster;
    private final String operatorNamespace;
    private final Authorship author;
    private final PoolMemory memory;
    private @Nullable QuotaReading last;
    private Observer.@Nullable Terms lastTerms;

    PoolReader(ClusterView cluster, String operatorNamespace, Authorship author, PoolMemory memory) {
        this.cluster = cluster;
        this.operatorNamespace = operatorNamespace;
        this.author = author;
        this.memory = memory;
    }

    @SuppressWarnings("ReferenceEquality")
    QuotaReading read(QuotaPool pool, Instant now, Map<String, TenantMetrics> metrics, Map<String, Problem> refusals) {
        memory.forgetOld(now);
        Lineup lineup = last != null && last.pool() == pool ? last.lineup : new Lineup(pool, operatorNamespace);
        List<SlimQuota> outsidePlan = owned(pool, namespace -> !lineup.planned.contains(namespace));
        Leftovers leftovers = new Leftovers(
                outsidePlan.stream()
                        .filter(it -> !lineup.named.contains(it.namespace()))
                        .toList(),
                lineup,
                cluster);
        List<SlimQuota> staying = new ArrayList<>(leftovers.kept);
        outsidePlan.stream().filter(it -> lineup.named.contains(it.namespace())).forEach(staying::add);

        Resources whole = pool.capacity.isEmpty() ? capacityOfNodes(lineup, staying) : pool.capacity;
        Resources capacity = Amounts.only(whole.plus(pool.growth).minus(pool.reserve), whole.names());
        Resources held = staying.stream()
                .map(it -> it.held().max(cluster.used(it.namespace(), it, capacity.names())))
                .reduce(Resources.NONE, Resources::plus);
        QuotaSettings settings = pool.settings();
        Observer.Terms terms = new Observer.Terms(
                // ScoreProportional divides what its scale names, whatever the capacity does.
                settings.policy() == QuotaSettings.Policy.FAIR_SHARE
                        ? capacity.names()
                        : capacity.max(settings.scoreScale()).names(),
                pool.enforces(),
                settings.reclaim() == QuotaSettings.Reclaim.EVICT,
                memory.arrivals().areSeen() && pool.enforces(),
                metrics,
                refusals);

        QuotaReading earlier = terms.equals(lastTerms) ? last : null;
        Observer observer = new Observer(cluster, author, memory, terms, now);
        List<PoolMember> members = new ArrayList<>(lineup.members.size());
        Map<String, TenantObservation> changed = new HashMap<>();
        boolean sameMembers = earlier != null && earlier.lineup == lineup;
        for (int index = 0; index < lineup.members.size(); index++) {
            Problem leftover = leftovers.byMember.get(lineup.members.get(index).id());
            PoolMember member = earlier != null && earlier.lineup == lineup
                    ? earlier.members().get(index)
                    : null;
            if (member == null || !Objects.equals(leftover, member.leftover) || !observer.isCurrent(member)) {
                member = seat(lineup.newMember(index), pool, observer, earlier, changed);
                member.leftover = leftover;
                sameMembers = false;
            }
            members.add(member);
        }

        Resources planned = Amounts.only(capacity.minus(held), capacity.names());
        QuotaSnapshot snapshot = earlier != null
                        && earlier.lineup == lineup
                        && earlier.snapshot().capacity().equals(planned)
                ? earlier.snapshot().next(now, changed)
                : QuotaReading.snapshotOf(members, now, planned)
                        .expectMetrics(!metrics.isEmpty())
                        .raisesOnAdmission(terms.raisesOnAdmission())
                        .build();
        QuotaReading reading = new QuotaReading(
                lineup,
                snapshot,
                capacity,
                members,
                sameMembers && earlier != null ? earlier.seats : QuotaReading.seatsOf(members),
                leftovers);
        last = reading;
        lastTerms = terms;
        return reading;
    }

    /** Gives a member its seats, and notes those that are not as in the earlier reading. */
    private PoolMember seat(
            PoolMember member,
            QuotaPool pool,
            Observer observer,
            @Nullable QuotaReading earlier,
            Map<String, TenantObservation> changed) {
        for (String namespace : member.namespaces()) {
            Seat before = earlier == null || !member.isPlanned() ? null : earlier.seats.get(namespace);
            if (before != null && observer.isCurrent(before)) {
                member.seats.add(before.movedTo(member));
                continue;
            }
            Stamp stamp = cluster.stamp(namespace);
            SlimQuota quota = cluster.quota(namespace, author.quotaName());
            // A member that is set aside may well be naming somebody else's namespace.
            Seat seat = new Seat(
                    member, namespace, stamp, quota != null && (member.isPlanned() || pool.owns(quota)) ? quota : null);
            observer.observe(seat);
            member.seats.add(seat);
            if (member.isPlanned()) {
                changed.put(namespace, seat.observation);
            }
        }
        return member;
    }

    private List<SlimQuota> owned(QuotaPool pool, Predicate<String> where) {
        return cluster.quotasNamed(author.quotaName(), where).stream()
                .filter(pool::owns)
                .toList();
    }

    /** A namespace in which a quota stays outside the plan is charged through that quota, and not through its pods. */
    private Resources capacityOfNodes(Lineup lineup, List<SlimQuota> staying) {
        QuotaPool pool = lineup.pool;
        NodeCapacity capacity = new NodeCapacity(
                cluster.nodes.in(ClusterView.NODES).stream()
                        .filter(it -> pool.nodes.test(it.labels()))
                        .toList(),
                pool.growth);
        owned(pool, namespace -> true).forEach(capacity::keepDevicesOf);
        Set<String> charged = staying.stream().map(SlimQuota::namespace).collect(Collectors.toSet());
        cluster.pods.namespaces().stream()
                .filter(namespace -> !lineup.planned.contains(namespace) && !charged.contains(namespace))
                .forEach(namespace -> cluster.pods.in(namespace).forEach(capacity::allowFor));
        return capacity.amounts();
    }
}
