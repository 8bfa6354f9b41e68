package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Durations;
import io.emk.model.policy.hosts.HostSettings;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
        set("idleAfter", spec.idleAfter, settings::idleAfter);
        set("settleTime", spec.settleTime, settings::settleTime);
        set("provisioningTimeout", spec.provisioningTimeout, settings::provisioningTimeout);
        set("unreadyTimeout", spec.unreadyTimeout, settings::unreadyTimeout);
        set("drainTimeout", spec.drainTimeout, settings::drainTimeout);
        set("minLendingTime", spec.minLendingTime, settings::minLendingTime);
        set("firstBackOff", spec.firstBackOff, settings::firstBackOff);
        set("longestBackOff", spec.longestBackOff, settings::longestBackOff);
        return settings.build();
    }

    private static void set(String field, @Nullable String text, Consumer<Duration> setting) {
        if (text != null) {
            setting.accept(Durations.parse(field, text));
        }
    }
}
