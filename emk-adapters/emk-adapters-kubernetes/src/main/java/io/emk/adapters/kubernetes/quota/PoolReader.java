package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one pool again and again. It takes over from the last reading each member in whose namespaces nothing has changed, so
 * that the planner and the reports can tell by identity what needs no work. Not thread-safe.
 */
final class PoolReader {
    /** The restless members are by their index. */
    private record Earlier(QuotaReading reading, Observer.Terms terms, BitSet restless) {}

    private final ClusterView cluster;
    private final String operatorNamespace;
    private final Authorship author;
    private final PoolMemory memory;
    private @Nullable Earlier last;

    PoolReader(ClusterView cluster, String operatorNamespace, Authorship author, PoolMemory memory) {
        this.cluster = cluster;
        this.operatorNamespace = operatorNamespace;
        this.author = author;
        this.memory = memory;
    }

    @SuppressWarnings("ReferenceEquality")
    QuotaReading read(QuotaPool pool, Instant now, Map<String, TenantMetrics> metrics, Map<String, Problem> refusals) {
        memory.forgetOld(now);
        long mark = cluster.journal.mark();
        Set<String> changed =
                last == null ? null : cluster.journal.since(last.reading().mark).orElse(null);
        QuotaReading ofThisPool = last != null && last.reading().pool() == pool ? last.reading() : null;
        Lineup lineup = ofThisPool != null ? ofThisPool.lineup : new Lineup(pool, operatorNamespace);
        Frame frame = ofThisPool != null && changed != null && changed.isEmpty()
                ? ofThisPool.frame
                : Frame.of(lineup, cluster, author);
        QuotaSettings settings = pool.settings();
        Observer.Terms terms = new Observer.Terms(
                // ScoreProportional divides what its scale names, whatever the capacity does.
                settings.policy() == QuotaSettings.Policy.FAIR_SHARE
                        ? frame.capacity().names()
                        : frame.capacity().max(settings.scoreScale()).names(),
                pool.enforces(),
                settings.reclaim() == QuotaSettings.Reclaim.EVICT,
                memory.arrivals().areSeen() && pool.enforces(),
                metrics,
                refusals);
        Earlier earlier = last != null && changed != null && terms.equals(last.terms()) ? last : null;
        Pass pass = new Pass(
                lineup,
                frame,
                new Observer(cluster, author, memory, terms, now),
                earlier,
                changed == null ? Set.of() : changed);
        QuotaReading reading =
                earlier != null && ofThisPool != null ? pass.readChanges(earlier, mark) : pass.readAll(mark);
        last = new Earlier(reading, terms, pass.restless);
        return reading;
    }

    /** One reading in the making. */
    private final class Pass {
        private final Lineup lineup;
        private final Frame frame;
        private final Observer observer;
        private final Map<String, Seat> earlierSeats;
        private final Set<String> changed;
        private final List<PoolMember> members;
        private final BitSet restless = new BitSet();

        Pass(Lineup lineup, Frame frame, Observer observer, @Nullable Earlier earlier, Set<String> changed) {
            this.lineup = lineup;
            this.frame = frame;
            this.observer = observer;
            this.earlierSeats = earlier == null ? Map.of() : earlier.reading().seats;
            this.changed = changed;
            this.members = new ArrayList<>(lineup.members.size());
        }

        QuotaReading readAll(long mark) {
            for (int index = 0; index < lineup.members.size(); index++) {
                members.add(readMember(index));
                restless.set(index, isRestless(members.get(index)));
            }
            return reading(newSnapshot(), QuotaReading.seatsOf(members), mark);
        }

        /** The earlier reading is of the same lineup, on the same terms. */
        QuotaReading readChanges(Earlier earlier, long mark) {
            QuotaReading before = earlier.reading();
            members.addAll(before.members());
            BitSet due = (BitSet) earlier.restless().clone();
            changed.stream().map(lineup.planned::get).filter(Objects::nonNull).forEach(due::set);
            Stream.of(before.leftovers, frame.leftovers())
                    .flatMap(it -> it.byMember.keySet().stream())
                    .map(lineup.indexById::get)
                    .forEach(due::set);
            Map<String, TenantObservation> observed = new HashMap<>();
            due.stream().forEach(index -> {
                PoolMember member = members.get(index);
                if (!Objects.equals(member.leftover, leftoverOf(member))
                        || !member.seats.stream().allMatch(this::isCurrent)) {
                    member = readMember(index);
                    members.set(index, member);
                    if (member.isPlanned()) {
                        member.seats.forEach(seat -> observed.put(seat.namespace, seat.observation));
                    }
                }
                restless.set(index, isRestless(member));
            });
            return reading(
                    before.snapshot().capacity().equals(frame.plannable())
                            ? before.snapshot().next(observer.now(), observed)
                            : newSnapshot(),
                    observed.isEmpty() ? before.seats : QuotaReading.seatsOf(members),
                    mark);
        }

        private QuotaReading reading(QuotaSnapshot snapshot, Map<String, Seat> seats, long mark) {
            return new QuotaReading(
                    lineup,
                    frame,
                    snapshot,
                    members,
                    restless.stream().mapToObj(members::get).toList(),
                    seats,
                    mark);
        }

        private QuotaSnapshot newSnapshot() {
            return QuotaReading.snapshotOf(members, observer.now(), frame.plannable())
                    .expectMetrics(!observer.terms().metrics().isEmpty())
                    .raisesOnAdmission(observer.terms().raisesOnAdmission())
                    .build();
        }

        private PoolMember readMember(int index) {
            PoolMember member = lineup.newMember(index);
            member.leftover = leftoverOf(member);
            for (String namespace : member.namespaces()) {
                Seat before = member.isPlanned() ? earlierSeats.get(namespace) : null;
                member.seats.add(
                        before != null && isCurrent(before) ? before.movedTo(member) : readSeat(member, namespace));
            }
            return member;
        }

        private Seat readSeat(PoolMember member, String namespace) {
            SlimQuota quota = cluster.quota(namespace, author.quotaName());
            // A member that is set aside may well be naming somebody else's namespace.
            Seat seat = new Seat(
                    member, namespace, quota != null && (member.isPlanned() || lineup.pool.owns(quota)) ? quota : null);
            observer.observe(seat);
            return seat;
        }

        private boolean isCurrent(Seat seat) {
            return !changed.contains(seat.namespace) && observer.hasNotAged(seat);
        }

        private @Nullable Problem leftoverOf(PoolMember member) {
            return frame.leftovers().byMember.get(member.id());
        }

        private boolean isRestless(PoolMember member) {
            return !member.isPlanned() || !member.seats.stream().allMatch(it -> it.isAtRest(lineup.pool));
        }
    }
}
