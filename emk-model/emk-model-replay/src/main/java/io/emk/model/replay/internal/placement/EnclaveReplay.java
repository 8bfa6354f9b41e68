package io.emk.model.replay.internal.placement;

import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Request;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Server;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;

/**
 * Simulates a scheduler on servers, to the millisecond. Containers are offered oldest first, and one that cannot start
 * holds up no other. Each runs for its duration, whatever its slice.
 */
public final class EnclaveReplay {
    /** In the order in which they were decided. */
    final List<Run> runs = new ArrayList<>();

    private final EnclaveScheduler scheduler;
    private final WaitingLine queue = new WaitingLine();
    private final PriorityQueue<Run> running = new PriorityQueue<>(Comparator.comparingLong(run -> run.end));
    // Replaced, never changed, since each run keeps the snapshot of its decision.
    private List<Server> servers;
    private long now;
    private double activeServerMillis;

    private EnclaveReplay(List<Slice> capacities, EnclaveScheduler scheduler) {
        List<Server> idle = new ArrayList<>();
        capacities.forEach(capacity -> idle.add(Server.idle("server-%05d".formatted(idle.size()), capacity)));
        this.servers = List.copyOf(idle);
        this.scheduler = scheduler;
    }

    /**
     * Runs every container to its end.
     *
     * @param servers the capacity of each
     * @throws IllegalArgumentException if there is no container, or the scheduler never starts one of them
     * @throws IllegalStateException if the scheduler picks a slice that does not fit
     */
    public static EnclaveOutcome run(List<Slice> servers, List<Arrival> arrivals, EnclaveScheduler scheduler) {
        return simulate(servers, arrivals, scheduler).outcome();
    }

    static EnclaveReplay simulate(List<Slice> servers, List<Arrival> arrivals, EnclaveScheduler scheduler) {
        if (arrivals.isEmpty()) {
            throw new IllegalArgumentException("There is no container to replay. Supply at least one.");
        }
        EnclaveReplay replay = new EnclaveReplay(servers, scheduler);
        replay.play(arrivals.stream().sorted(Comparator.comparing(Arrival::at)).toList());
        if (replay.queue.size() > 0) {
            throw new IllegalArgumentException(
                    "%d of the containers never started, even on idle servers. Make them smaller."
                            .formatted(replay.queue.size()));
        }
        return replay;
    }

    private void play(List<Arrival> arrivals) {
        int next = 0;
        while (next < arrivals.size() || !running.isEmpty()) {
            long nextArrival = next < arrivals.size() ? arrivals.get(next).at().toMillis() : Long.MAX_VALUE;
            advanceTo(Math.min(nextArrival, running.isEmpty() ? Long.MAX_VALUE : running.element().end));
            List<Integer> freed = finishDueRuns();
            int waited = queue.size();
            while (next < arrivals.size() && arrivals.get(next).at().toMillis() == now) {
                queue.add(arrivals.get(next++));
            }
            // What was refused before can start only on a server that has just been freed.
            queue.offer(
                    freed.isEmpty() ? waited : 0,
                    arrival -> (arrival.at().toMillis() == now || anyHasRoom(freed, arrival)) && start(arrival));
        }
    }

    private void advanceTo(long time) {
        queue.pass(time - now);
        activeServerMillis +=
                (double) (time - now) * servers.stream().filter(Server::active).count();
        now = time;
    }

    private List<Integer> finishDueRuns() {
        List<Integer> freed = new ArrayList<>();
        while (!running.isEmpty() && running.element().end == now) {
            Run run = running.remove();
            run.finish(queue.waiting());
            int server = run.assignment.server();
            Slice slice = run.snapshot.request().slice(run.assignment.level());
            update(server, servers.get(server).used().minus(slice), -1);
            freed.add(server);
        }
        return freed;
    }

    private boolean anyHasRoom(List<Integer> freed, Arrival arrival) {
        for (int server : freed) {
            if (servers.get(server).hasRoomFor(arrival.request().minimum())) {
                return true;
            }
        }
        return false;
    }

    private boolean start(Arrival arrival) {
        Request request = arrival.request();
        EnclaveSnapshot snapshot = new EnclaveSnapshot(
                request, servers, queue.backlogBeside(request, false), queue.backlogBeside(request, true));
        Optional<Assignment> choice = scheduler.choose(snapshot);
        if (choice.isEmpty()) {
            return false;
        }
        Server server = servers.get(choice.get().server());
        Slice slice = request.slice(choice.get().level());
        if (!server.hasRoomFor(slice)) {
            throw new IllegalStateException(
                    "The scheduler put %s on %s, where it does not fit.".formatted(slice, server));
        }
        update(choice.get().server(), server.used().plus(slice), 1);
        Run run = new Run(snapshot, choice.get(), arrival.at().toMillis(), now, queue.waiting());
        running.add(run);
        runs.add(run);
        return true;
    }

    private void update(int index, Slice used, int moreContainers) {
        List<Server> changed = new ArrayList<>(servers);
        Server old = servers.get(index);
        changed.set(index, new Server(old.name(), old.capacity(), used, old.containers() + moreContainers));
        servers = List.copyOf(changed);
    }

    private EnclaveOutcome outcome() {
        double[] delays =
                runs.stream().mapToDouble(run -> run.delay / 1e3).sorted().toArray();
        long firstArrival =
                runs.stream().mapToLong(run -> run.start - run.delay).min().orElseThrow();
        return new EnclaveOutcome(
                runs.size(),
                runs.stream().mapToDouble(run -> run.delay / 1e3).average().orElseThrow(),
                delays[(int) Math.ceil(0.95 * delays.length) - 1],
                runs.stream().mapToDouble(Run::utility).average().orElseThrow(),
                activeServerMillis / servers.size() / (now - firstArrival),
                runs.stream().mapToDouble(Run::reward).average().orElseThrow());
    }
}
