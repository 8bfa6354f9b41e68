package io.emk.model.policy.placement.enclave;

/**
 * Where a container runs, and on how much.
 *
 * @param server an index into {@link EnclaveSnapshot#servers}
 * @param level the {@linkplain EnclaveSnapshot.Request#slice slice}: 0 is the minimum and 1 the maximum
 */
public record Assignment(int server, double level) {}
