package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.internal.EmkStatus;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.TenantStatus;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.adapters.operator.quota.PoolReports.Next;
import io.emk.adapters.spec.Problem;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes the statuses of one pool that are worth a write, the most pressing first, within the write budget. */
final class StatusPublisher {
    // A large pool's status is large, so its figures are refreshed less often: every 20 s for 2,000 tenants.
    private static final Duration PAUSE_PER_TENANT = Duration.ofMillis(10);
    private static final int MOST_TENANTS_PAUSED_FOR = 6000;

    private record Update(
            TenantResource tenant, @Nullable TenantStatus before, TenantStatus after, StatusChange change) {}

    private final Services services;
    private final StatusWriter writer;
    private final PoolMeters meters;
    private final Agenda agenda = new Agenda();
    private Instant figuresDue = Instant.MIN;
    private int turn;

    StatusPublisher(Services services, PoolMeters meters) {
        this.services = services;
        this.writer = services.statuses();
        this.meters = meters;
    }

    Next publish(Cycle cycle, int budget) {
        writer.forgetOldWrites();

        // While many quotas are on their way, they get the API server.
        if (cycle.pendingChanges() > budget / 10) {
            budget = Math.max(1, budget / 10);
        }
        SharedIndexInformer<TenantResource> tenants = services.informers().of(TenantResource.class);
        Agenda.Items due = agenda.due(cycle, tenants);
        List<Update> updates = due.unpooled() ? unpooled() : new ArrayList<>();
        int unpooled = updates.size();
        int pressing = 0;
        for (int index : due.members().stream().toArray()) {
            PoolMember member = cycle.reading().members().get(index);
            TenantResource tenant = Agenda.currentOf(member, tenants.getStore());
            if (tenant == null || !member.isReportedHere()) {
                agenda.settle(cycle, index, tenant);
            } else if (!cycle.isInFlux(member) && pressing <= budget) {
                TenantStatus before = writer.current(tenant);
                TenantStatus after = Statuses.ofTenant(cycle, member, before);
                StatusChange change = StatusChange.between(before, after, cycle.writesQuotaOf(member));
                if (change == StatusChange.NONE) {
                    agenda.settle(cycle, index, tenant);
                } else {
                    updates.add(new Update(tenant, before, after, change));
                    pressing += change == StatusChange.STATE ? 1 : 0;
                }
            }
        }
        Next forTenants = write(updates, budget);
        EmkResource pool = cycle.pool();
        Next forPool = due.pool() ? write(pool, Statuses.ofPool(cycle, writer.current(pool))) : Next.ON_CHANGE;
        Next forTheRest = agenda.close(forPool == Next.ON_CHANGE, unpooled == 0) ? Next.SOON : Next.ON_CHANGE;
        return Collections.min(List.of(forTenants, forPool, forTheRest));
    }

    Next publishUnusable(EmkResource pool, Problem problem) {
        agenda.close(false, false);
        return write(
                pool,
                Statuses.ofUnusable(
                        pool, problem, writer.current(pool), services.clock().instant()));
    }

    void publishUnpooled(int budget) {
        write(unpooled(), budget);
    }

    private List<Update> unpooled() {
        List<Update> updates = new ArrayList<>();
        for (TenantResource tenant : services.reader().unpooledTenants()) {
            TenantStatus before = writer.current(tenant);
            TenantStatus after =
                    Statuses.ofUnpooled(tenant, before, services.clock().instant());
            updates.add(new Update(tenant, before, after, StatusChange.between(before, after, true)));
        }
        updates.removeIf(update -> update.change() == StatusChange.NONE);
        return updates;
    }

    private Next write(List<Update> updates, int budget) {
        // Each cycle starts further on, so that busy tenants early in the alphabet do not take the whole budget.
        turn = updates.size() > budget ? (turn + budget) % updates.size() : 0;
        Collections.rotate(updates, -turn);
        updates.sort(Comparator.comparing(Update::change).reversed());
        AtomicBoolean failed = new AtomicBoolean();
        Requests.inParallel(updates.subList(0, Math.min(budget, updates.size())), update -> {
            if (writer.write(update.tenant(), update.after())) {
                meters.statusWritten();
                TenantStatus before = Objects.requireNonNullElseGet(update.before(), TenantStatus::new);
                services.events().warnOfNew(update.tenant(), before.conditions, update.after().conditions);
            } else {
                failed.set(true);
            }
        });
        if (failed.get()) {
            return Next.SOON;
        }
        return updates.size() > budget ? Next.AT_ONCE : Next.ON_CHANGE;
    }

    private Next write(EmkResource pool, EmkStatus after) {
        EmkStatus before = writer.current(pool);
        StatusChange change = StatusChange.between(before, after, pool.enforces());
        Instant now = services.clock().instant();
        if (change == StatusChange.NONE) {
            return Next.ON_CHANGE;
        }
        if ((change == StatusChange.FIGURES && now.isBefore(figuresDue)) || !writer.write(pool, after)) {
            return Next.SOON;
        }
        int tenants = Objects.requireNonNullElse(after.tenantCount, 0);
        figuresDue = now.plus(PAUSE_PER_TENANT.multipliedBy(Math.min(tenants, MOST_TENANTS_PAUSED_FOR)));
        meters.statusWritten();
        services.events().warnOfNew(pool, before == null ? null : before.conditions, after.conditions, "Applying");
        return Next.ON_CHANGE;
    }
}
