package io.emk.model.policy.ports;

import static io.emk.model.policy.ports.Rig.id;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortSettings.RestoreOrder;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortRange;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

/** Random histories against the {@link Allocator}. */
class PortLedgerMachineTest {
    private static final PortRange SMALL_RANGE = new PortRange(30000, 30007);

    /** With no faults, the cluster follows plain lists of names exactly. */
    static final class Stacks {
        final Rig rig;
        final Map<Integer, List<String>> queues = new TreeMap<>();
        final Map<Integer, String> holders = new TreeMap<>();

        Stacks(RestoreOrder order) {
            rig = new Rig(PortSettings.builder().restoreOrder(order).build());
        }

        void create(String name, List<Integer> ports) {
            boolean isNew = rig.stored(name) == null;
            assertThat(rig.create(name, ports.toArray(Integer[]::new))).isEqualTo(isNew);
            for (int port : isNew ? ports : List.<Integer>of()) {
                queues.computeIfAbsent(port, unused -> new ArrayList<>()).add(name);
                holders.put(port, name);
            }
        }

        void delete(String name) {
            rig.delete(name);
            holders.values().removeIf(name::equals);
            queues.forEach((port, queue) -> {
                queue.remove(name);
                if (!queue.isEmpty()) {
                    boolean oldest = rig.settings.restoreOrder() == RestoreOrder.OLDEST;
                    holders.putIfAbsent(port, queue.get(oldest ? 0 : queue.size() - 1));
                }
            });
        }

        void check() {
            queues.forEach((port, queue) -> {
                assertThat(rig.cluster.ownerOf(port)).isEqualTo(queue.isEmpty() ? null : id(holders.get(port)));
                assertThat(rig.ledger("lab").stack(port).stream()
                                .map(claim -> claim.service().name()))
                        .containsExactlyElementsOf(queue);
            });
        }
    }

    /** Crashes, late moves, failed writes, edits and rivals. It knows only what each user last asked for. */
    static final class Faults {
        final Rig rig;
        final Map<ServiceId, List<Integer>> asked = new HashMap<>();
        final List<List<PortPlan.Move>> lateWrites = new ArrayList<>();

        Faults(RestoreOrder order) {
            rig = new Rig(PortSettings.builder()
                    .range(SMALL_RANGE)
                    .restoreOrder(order)
                    .build());
            List.of("lab", "rival").forEach(group -> rig.ledgers.put(group, rig.ledger(group)));
        }

        /** Takes so many steps of a plan, and returns whether that was all. The first write left may land later. */
        boolean run(PortPlan plan, int steps) {
            for (PortPlan.Move move : plan.moves()) {
                assertThat(move.service().group()).contains(plan.before().group());
                assertThat(move.service().isPinned()).isFalse();
            }
            if (steps == 0) {
                return false;
            }
            rig.record(plan);
            List<List<PortPlan.Move>> writes = Rig.writes(plan);
            writes.stream().limit(steps - 1L).forEach(rig.cluster::move);
            writes.stream().skip(steps - 1L).limit(1).forEach(lateWrites::add);
            return steps > writes.size();
        }

        void create(String name, List<Integer> ports, int steps, boolean valid) {
            boolean granted = false;
            if (!name.startsWith("none/")) {
                PortPlan plan = rig.planCreate(name, ports.toArray(Integer[]::new));
                granted = run(plan, steps) && plan.outcome() == Outcome.GRANTED;
            }
            if (valid && rig.cluster.create(id(name), ports)) {
                asked.put(id(name), ports);
            } else {
                assertThat(valid && granted).as("a granted create is refused").isFalse();
            }
        }

        /** The user changes the Service's first port. */
        void edit(String name, int port, boolean throughWebhook) {
            if (rig.stored(name) == null || isKnownTo(id(name), port)) {
                return;
            }
            List<Integer> ports = new ArrayList<>(rig.ports(name));
            ports.set(0, port);
            if (throughWebhook && !name.startsWith("none/")) {
                rig.apply(rig.planner.claim(
                        rig.snapshot(id(name).namespace()).build(),
                        PortRequest.update(id(name), PortService.Type.NODE_PORT, ports)));
            }
            if (rig.cluster.update(id(name), ports)) {
                List<Integer> wishes = new ArrayList<>(asked.get(id(name)));
                wishes.set(0, port);
                asked.put(id(name), wishes);
            }
        }

        // Naming the port that it asked for, or its recorded spare, is no new choice.
        private boolean isKnownTo(ServiceId id, int port) {
            return rig.cluster.services.get(id).ports.contains(port)
                    || asked.get(id).contains(port)
                    || rig.ledger(id.namespace()).claims().stream()
                            .filter(claim -> claim.service().equals(id))
                            .anyMatch(claim -> claim.port() == port || claim.spare() == port);
        }

        void delete(String name) {
            rig.cluster.services.remove(id(name));
            asked.remove(id(name));
        }

        void togglePin(String name) {
            if (rig.stored(name) != null) {
                rig.stored(name).pinned ^= true;
                rig.stored(name).version++;
            }
        }

        void landLateWrite() {
            if (!lateWrites.isEmpty()) {
                rig.cluster.move(lateWrites.remove(0));
            }
        }

        void settleAndCheck() {
            rig.cluster.services.values().forEach(stored -> stored.pinned = false);
            rig.expire();
            List<String> expected = new ArrayList<>();
            asked.forEach((id, wishes) -> {
                for (int i = 0; i < wishes.size(); i++) {
                    int wish = wishes.get(i);
                    int actual = rig.cluster.services.get(id).ports.get(i);
                    assertThat(rig.cluster.ownerOf(wish))
                            .as("%s is stranded on %d", id, actual)
                            .isNotNull();
                    if (id.namespace().equals("none")) {
                        assertThat(actual).isEqualTo(wish);
                    } else {
                        expected.add("%s %d on %d".formatted(id, wish, actual));
                    }
                }
            });
            assertThat(rig.ledgers.values().stream().flatMap(ledger -> ledger.claims().stream()))
                    .map((PortClaim claim) ->
                            "%s %d on %d".formatted(claim.service(), claim.port(), claim.currentPort()))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Property(seed = "31000", tries = 100)
    void withoutFaultsTheClusterFollowsPlainStacks(@ForAll("stacks") ActionChain<Stacks> history) {
        history.withInvariant(Stacks::check).run();
    }

    @Property(seed = "32767", tries = 600)
    void afterAnyFaultsTheLedgerAgreesAndNobodyIsStranded(@ForAll("faults") ActionChain<Faults> history) {
        history.run().settleAndCheck();
    }

    @Provide
    Arbitrary<ActionChain<Stacks>> stacks() {
        Arbitrary<String> names = Arbitraries.of("a", "b", "c", "d", "e", "f");
        return Arbitraries.of(RestoreOrder.class)
                .flatMap(order -> ActionChain.startWith(() -> new Stacks(order))
                        .withAction(
                                2,
                                action(Combinators.combine(names, ports(30002))
                                        .as((name, ports) ->
                                                step("create " + name + ports, s -> s.create(name, ports)))))
                        .withAction(1, action(names.map(name -> step("delete " + name, s -> s.delete(name)))))
                        .withMaxTransformations(30));
    }

    @Provide
    Arbitrary<ActionChain<Faults>> faults() {
        Arbitrary<String> names = Arbitraries.of("a", "b", "c", "d", "e", "rival/x", "rival/y", "none/z");
        Arbitrary<List<Integer>> ports = Arbitraries.oneOf(ports(30001), ports(30002), ports(SMALL_RANGE.last()));
        Arbitrary<Integer> steps = Arbitraries.of(9, 9, 9, 0, 1, 1, 2);
        Arbitrary<Boolean> mostly = Arbitraries.of(true, true, true, false);
        Arbitrary<Transformer<Faults>> create = Combinators.combine(names, ports, steps, mostly)
                .as((name, wanted, taken, valid) -> step(
                        "create %s%s, %d steps, valid: %s".formatted(name, wanted, taken, valid),
                        f -> f.create(name, wanted, taken, valid)));
        Arbitrary<Transformer<Faults>> edit = Combinators.combine(names, ports, mostly)
                .as((name, wanted, hooked) -> step(
                        "edit %s to %d, webhook: %s".formatted(name, wanted.get(0), hooked),
                        f -> f.edit(name, wanted.get(0), hooked)));
        Arbitrary<Transformer<Faults>> repair = Combinators.combine(Arbitraries.of("lab", "lab", "rival"), steps)
                .as((group, taken) -> step(
                        "repair %s, %d steps".formatted(group, taken),
                        f -> f.run(f.rig.planner.plan(f.rig.snapshot(group).build()), taken)));
        Arbitrary<Transformer<Faults>> other = Arbitraries.of(
                step("a late write lands", Faults::landLateWrite),
                step("6 s pass", f -> f.rig.now = f.rig.now.plusSeconds(6)),
                step("settle", Faults::settleAndCheck));
        return Arbitraries.of(RestoreOrder.class)
                .flatMap(order -> ActionChain.startWith(() -> new Faults(order))
                        .withAction(8, action(create))
                        .withAction(4, action(names.map(name -> step("delete " + name, f -> f.delete(name)))))
                        .withAction(1, action(names.map(name -> step("pin " + name, f -> f.togglePin(name)))))
                        .withAction(2, action(edit))
                        .withAction(3, action(repair))
                        .withAction(5, action(other))
                        .withMaxTransformations(60));
    }

    private static Arbitrary<List<Integer>> ports(int highest) {
        return Arbitraries.integers()
                .between(30000, highest)
                .list()
                .uniqueElements()
                .ofMinSize(1)
                .ofMaxSize(2);
    }

    private static <T> Transformer<T> step(String description, Consumer<T> change) {
        return Transformer.mutate(description, change);
    }

    private static <T> Action.Independent<T> action(Arbitrary<Transformer<T>> steps) {
        return () -> steps;
    }
}
