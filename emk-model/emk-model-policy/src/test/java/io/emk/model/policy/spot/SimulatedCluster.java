package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;

/** Follows every job and replica one by one, so that it shares no arithmetic with the planner. Times are seconds. */
final class SimulatedCluster {
    static final Instant START = Instant.parse("2025-01-01T00:00:00Z");

    private static final class Machine {
        final Offering offering;
        final int readyAt;
        final int[] arrivalOfJob;
        final int[] finishAt;

        Machine(Offering offering, int readyAt, int replicas) {
            this.offering = offering;
            this.readyAt = readyAt;
            this.arrivalOfJob = new int[replicas];
            this.finishAt = new int[replicas];
        }
    }

    private final SpotSettings settings;
    private final Random random;
    private final PriorityQueue<Integer> waiting = new PriorityQueue<>();
    private final List<Machine> machines = new ArrayList<>();
    private final Map<Offering, Integer> requested = new HashMap<>();
    private final Set<Offering> noticed = new HashSet<>();
    private int replicas;
    private int busy;
    private long enqueued;
    private int now;
    int longestDelay;
    int finished;

    SimulatedCluster(SpotSettings settings, Random random) {
        this.settings = settings;
        this.random = random;
    }

    Instant time() {
        return START.plusSeconds(now);
    }

    void publish(int jobs) {
        for (int i = 0; i < jobs; i++) {
            waiting.add(now);
        }
        enqueued += jobs;
    }

    void interrupt(Offering offering) {
        stop(offering, random.nextBoolean() ? 0 : random.nextInt(count(offering) + 1));
    }

    /** Gives notice to an offering's ready machines, and returns whether there are any. */
    boolean giveNotice(Offering offering) {
        noticed.add(offering);
        return machines.stream().anyMatch(machine -> machine.offering.equals(offering) && machine.readyAt <= now);
    }

    SpotSnapshot.Builder snapshot(boolean givesAge, boolean givesCount) {
        QueueReading reading = QueueReading.of(waiting.size() + busy);
        reading = givesAge ? reading.withOldest(START.plusSeconds(oldest())) : reading;
        SpotSnapshot.Builder snapshot =
                SpotSnapshot.builder(time()).queue(givesCount ? reading.withEnqueued(enqueued) : reading);
        int room = 0;
        for (Offering offering : requested.keySet()) {
            int ready = (int) machines.stream()
                    .filter(machine -> machine.offering.equals(offering) && machine.readyAt <= now)
                    .count();
            snapshot.instances(offering, new Instances(requested.get(offering), ready));
            snapshot.noticed(offering, noticed.contains(offering) ? ready : 0);
            room += ready * settings.replicasPerInstance(offering);
        }
        return snapshot.replicas(replicas, room);
    }

    void apply(SpotPlan plan) {
        List<Machine> going = machines.stream()
                .filter(machine -> noticed.contains(machine.offering) && machine.readyAt <= now)
                .toList();
        going.forEach(this::release);
        machines.removeAll(going);
        noticed.clear();
        replicas = plan.replicas().after();
        plan.instances().forEach((offering, change) -> {
            requested.put(offering, change.after());
            stop(offering, change.after());
            for (int n = count(offering); n < change.after(); n++) {
                int readyAt = now + (int) settings.startUp().toSeconds();
                machines.add(new Machine(offering, readyAt, settings.replicasPerInstance(offering)));
            }
        });
    }

    /** Hands out jobs, lets a second pass, and takes in what is finished. */
    void tick() {
        for (Machine machine : machines) {
            for (int r = 0; r < machine.finishAt.length && machine.readyAt <= now; r++) {
                if (machine.finishAt[r] == 0 && !waiting.isEmpty() && busy < replicas) {
                    machine.arrivalOfJob[r] = waiting.remove();
                    machine.finishAt[r] = now + (int) settings.timePerJob().toSeconds();
                    busy++;
                }
            }
        }
        now++;
        longestDelay = Math.max(longestDelay, now - oldest());
        for (Machine machine : machines) {
            for (int r = 0; r < machine.finishAt.length; r++) {
                if (machine.finishAt[r] == now) {
                    machine.finishAt[r] = 0;
                    busy--;
                    finished++;
                }
            }
        }
    }

    private int oldest() {
        int oldest = waiting.isEmpty() ? now : waiting.element();
        for (Machine machine : machines) {
            for (int r = 0; r < machine.finishAt.length; r++) {
                oldest = machine.finishAt[r] == 0 ? oldest : Math.min(oldest, machine.arrivalOfJob[r]);
            }
        }
        return oldest;
    }

    private int count(Offering offering) {
        return (int) machines.stream().filter(m -> m.offering.equals(offering)).count();
    }

    // The newest machines go first. Their unfinished jobs return to the queue and start again from nothing.
    private void stop(Offering offering, int keep) {
        int excess = count(offering) - keep;
        for (int i = machines.size() - 1; excess > 0; i--) {
            if (machines.get(i).offering.equals(offering)) {
                release(machines.remove(i));
                excess--;
            }
        }
    }

    private void release(Machine machine) {
        for (int r = 0; r < machine.finishAt.length; r++) {
            if (machine.finishAt[r] != 0) {
                waiting.add(machine.arrivalOfJob[r]);
                busy--;
            }
        }
    }
}
