package io.emk.model.policy.placement.enclave;

/**
 * A server as an enclave scheduler sees it.
 *
 * @param containers how many run here; a server with none could be switched off
 */
public record Server(String name, Slice capacity, Slice used, int containers) {
    /** Returns a server that runs nothing. */
    public static Server idle(String name, Slice capacity) {
        return new Server(name, capacity, Slice.NONE, 0);
    }

    /** Returns whether the server runs anything. */
    public boolean active() {
        return containers > 0;
    }

    /** Returns whether the server has SGX. */
    public boolean hasEnclaves() {
        return capacity.epc() > 0;
    }

    /** Returns whether the slice fits in what is free. */
    public boolean hasRoomFor(Slice slice) {
        return slice.cpu() <= Math.max(0, capacity.cpu() - used.cpu())
                && slice.memory() <= Math.max(0, capacity.memory() - used.memory())
                && slice.epc() <= Math.max(0, capacity.epc() - used.epc());
    }
}
