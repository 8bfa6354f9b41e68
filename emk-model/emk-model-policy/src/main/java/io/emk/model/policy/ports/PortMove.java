package io.emk.model.policy.ports;

import io.emk.model.types.port.PortService;

/**
 * A change of one node port number in one Service. Every entry with that number moves, whatever its protocol.
 *
 * @param service the Service as it was read; the move is void if its version has changed
 * @param claimed the port that the Service asked for
 * @param from the port before
 * @param to the port after
 */
public record PortMove(PortService service, int claimed, int from, int to) {
    /** Returns whether the move gives the Service the port that it asked for. */
    public boolean restores() {
        return to == claimed;
    }

    /** Returns a sentence for the Service's group to read. */
    @Override
    public String toString() {
        return restores()
                ? "Service %s moves back from nodePort %d to %d.".formatted(service.id(), from, to)
                : "Service %s moves from nodePort %d to %d, and gets %d back in its turn."
                        .formatted(service.id(), from, to, claimed);
    }
}
