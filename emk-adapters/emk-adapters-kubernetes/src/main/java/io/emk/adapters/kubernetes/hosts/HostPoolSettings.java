package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Durations;
import io.emk.model.policy.hosts.HostSettings;
import java.util.Objects;

/** Turns a spec into the planner's settings. */
final class HostPoolSettings {
    private HostPoolSettings() {}

    static HostSettings of(HostPoolSpec spec) {
        HostSettings.Builder settings = HostSettings.builder()
                .steerOnly(spec.mode == HostPoolSpec.Mode.STEER)
                .replicas(
                        Objects.requireNonNullElse(spec.minReplicas, 0),
                        Objects.requireNonNullElse(spec.maxReplicas, Integer.MAX_VALUE));
        if (spec.reserved != null) {
            settings.reserved(Amounts.parse(spec.reserved));
        }
        if (spec.idleBelow != null) {
            settings.idleBelow(spec.idleBelow);
        }
        if (spec.weights != null) {
            spec.weights.forEach(settings::weight);
        }
        Durations.ifStated("idleAfter", spec.idleAfter, settings::idleAfter);
        Durations.ifStated("settleTime", spec.settleTime, settings::settleTime);
        Durations.ifStated("provisioningTimeout", spec.provisioningTimeout, settings::provisioningTimeout);
        Durations.ifStated("unreadyTimeout", spec.unreadyTimeout, settings::unreadyTimeout);
        Durations.ifStated("drainTimeout", spec.drainTimeout, settings::drainTimeout);
        Durations.ifStated("minLendingTime", spec.minLendingTime, settings::minLendingTime);
        Durations.ifStated("firstBackOff", spec.firstBackOff, settings::firstBackOff);
        Durations.ifStated("longestBackOff", spec.longestBackOff, settings::longestBackOff);
        return settings.build();
    }
}
