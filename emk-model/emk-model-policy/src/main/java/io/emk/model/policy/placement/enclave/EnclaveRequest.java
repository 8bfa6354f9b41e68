package io.emk.model.policy.placement.enclave;

import java.time.Duration;

/**
 * A container that runs for a time on any slice between a minimum and a maximum.
 *
 * <p>Slices are named by a level: 0 is the minimum, 1 the maximum, and all three resources move together.
 */
public record EnclaveRequest(EnclaveSnapshot.Slice minimum, EnclaveSnapshot.Slice maximum, Duration duration) {
    public EnclaveRequest {
        if (!minimum.fitsIn(maximum)) {
            throw new IllegalArgumentException(
                    "The minimum %s is above the maximum %s. Lower it.".formatted(minimum, maximum));
        }
        if (minimum.epc() == 0 && maximum.epc() > 0) {
            throw new IllegalArgumentException(
                    "The request is for 0 to %d bytes of EPC. An enclave needs some: raise the minimum."
                            .formatted(maximum.epc()));
        }
        if (duration.isNegative() || duration.isZero()) {
            throw new IllegalArgumentException("The duration is %s. Use a positive one.".formatted(duration));
        }
    }

    /** Returns whether only a server with SGX can run the container. */
    public boolean needsEnclave() {
        return maximum.epc() > 0;
    }

    /**
     * Returns the slice at a level, rounded down.
     *
     * @throws IllegalArgumentException if the level is outside 0 to 1
     */
    public EnclaveSnapshot.Slice slice(double level) {
        if (!(level >= 0 && level <= 1)) {
            throw new IllegalArgumentException("The level is %s. Use 0 to 1.".formatted(level));
        }
        if (level == 0 || level == 1) {
            return level == 0 ? minimum : maximum;
        }
        EnclaveSnapshot.Slice span = maximum.minus(minimum);
        return minimum.plus(new EnclaveSnapshot.Slice(
                (long) (span.cpu() * level), (long) (span.memory() * level), (long) (span.epc() * level)));
    }

    /**
     * Returns ¼ CPU + ¼ memory + ½ EPC, each granted over maximum, for the slice at a level. A resource that is not
     * asked for counts as granted in full.
     */
    public double utility(double level) {
        EnclaveSnapshot.Slice granted = slice(level);
        return met(granted.cpu(), maximum.cpu()) / 4
                + met(granted.memory(), maximum.memory()) / 4
                + met(granted.epc(), maximum.epc()) / 2;
    }

    private static double met(long granted, long most) {
        return most == 0 ? 1 : (double) granted / most;
    }
}
