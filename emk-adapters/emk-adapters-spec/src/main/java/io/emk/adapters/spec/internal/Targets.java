package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.tenant.Qos;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

/** Reads targets for the quality of service, in a manifest as in a table. */
public final class Targets {
    private static final Pattern PER_SECOND =
            Pattern.compile("(?i)|[rqt]ps|(1|req|requests)? ?(/|per|a) ?(s|sec|second)");
    private static final Pattern PER_CENT = Pattern.compile("(?i)|(in )?(%|per ?cent)|pct");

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
        return inUnit(value, PER_SECOND, "requests a second");
    }

    static double percent(Value value) {
        double percent = inUnit(value, PER_CENT, "per cent");
        if (percent > 0 && percent <= 1 && value.unit().isEmpty()) {
            throw value.refuse("that could be a fraction or per cent. Write %s%% or %s%%"
                    .formatted(BigDecimal.valueOf(percent).movePointRight(2).toPlainString(), percent));
        }
        return percent;
    }

    /** The unit may be the value's own, or that in its column's heading. */
    private static double inUnit(Value value, Pattern spellings, String wanted) {
        if (!spellings.matcher(value.unit()).matches()) {
            throw value.refuse("'%s' is no unit that is known here. Give it in %s".formatted(value.unit(), wanted));
        }
        return value.number(value.unit());
    }
}
