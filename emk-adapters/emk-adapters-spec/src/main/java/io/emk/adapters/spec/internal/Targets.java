package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.tenant.Qos;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;

/** Reads targets for the quality of service, in a manifest as in a table. */
public final class Targets {
    private Targets() {}

    /** Reads the three targets, any of which may be missing. */
    public static Qos read(Value latency, Value throughput, Value availability) {
        Qos timed = latency.optional(v -> Qos.NONE.withLatency(millis(v))).orElse(Qos.NONE);
        Qos rated = throughput.optional(v -> timed.withThroughput(rate(v))).orElse(timed);
        return availability.optional(v -> rated.withAvailability(percent(v))).orElse(rated);
    }

    static double millis(Value value) {
        boolean bare = value.isNumeric() && value.unit().isEmpty();
        return bare ? value.number() : value.duration(ChronoUnit.MILLIS).toNanos() / 1e6;
    }

    static double rate(Value value) {
        return value.number("rps", "qps", "req/s", "requests/s");
    }

    static double percent(Value value) {
        double percent = value.percent();
        if (percent > 0 && percent <= 1 && value.unit().isEmpty()) {
            throw value.refuse("that could be a fraction or per cent. Write %s%% or %s%%"
                    .formatted(BigDecimal.valueOf(percent).movePointRight(2).toPlainString(), percent));
        }
        return percent;
    }
}
