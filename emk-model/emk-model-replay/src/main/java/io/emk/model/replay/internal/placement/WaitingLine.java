package io.emk.model.replay.internal.placement;

import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Request;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The containers that wait, oldest first, and for how long there have been any. */
final class WaitingLine {
    private final List<Arrival> arrivals = new ArrayList<>();
    private Slice plainBacklog = Slice.NONE;
    private Slice enclaveBacklog = Slice.NONE;
    private int enclaves;
    private Waiting waiting = new Waiting(0, 0, 0);

    /** Milliseconds in which a container of each kind was waiting. */
    record Waiting(long plain, long enclave, long any) {
        Waiting since(Waiting earlier) {
            return new Waiting(plain - earlier.plain, enclave - earlier.enclave, any - earlier.any);
        }
    }

    int size() {
        return arrivals.size();
    }

    Waiting waiting() {
        return waiting;
    }

    /** Returns the summed minima of the containers of one kind, other than {@code request}, which is waiting. */
    Slice backlogBeside(Request request, boolean enclave) {
        Slice backlog = enclave ? enclaveBacklog : plainBacklog;
        return request.needsEnclave() == enclave ? backlog.minus(request.minimum()) : backlog;
    }

    void pass(long millis) {
        waiting = new Waiting(
                waiting.plain() + (arrivals.size() > enclaves ? millis : 0),
                waiting.enclave() + (enclaves > 0 ? millis : 0),
                waiting.any() + (arrivals.isEmpty() ? 0 : millis));
    }

    void add(Arrival arrival) {
        arrivals.add(arrival);
        if (arrival.request().needsEnclave()) {
            enclaveBacklog = enclaveBacklog.plus(arrival.request().minimum());
            enclaves++;
        } else {
            plainBacklog = plainBacklog.plus(arrival.request().minimum());
        }
    }

    /** Offers each container from a position on, in order, and removes those that start. */
    void offer(int from, Predicate<Arrival> starts) {
        int kept = from;
        for (int i = from; i < arrivals.size(); i++) {
            Arrival arrival = arrivals.get(i);
            if (starts.test(arrival)) {
                plainBacklog = backlogBeside(arrival.request(), false);
                enclaveBacklog = backlogBeside(arrival.request(), true);
                enclaves -= arrival.request().needsEnclave() ? 1 : 0;
            } else {
                arrivals.set(kept++, arrival);
            }
        }
        arrivals.subList(kept, arrivals.size()).clear();
    }
}
