/** Chooses a server and a slice for containers that may need SGX. Start with {@link io.emk.model.policy.placement.enclave.EnclaveScheduler}. */
@NullMarked
package io.emk.model.policy.placement.enclave;

import org.jspecify.annotations.NullMarked;
