package io.emk.adapters.files.quota;

import io.emk.adapters.files.internal.Value;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;

/** Reads the fields of a tenant that are spelt alike in a table and in a manifest. */
final class TenantFields {
    private TenantFields() {}

    static Tenant.Builder start(Value id, Function<String, Value> fields) {
        Tenant.Builder tenant = id.check(() -> Tenant.builder(id.text()));
        fields.apply("namespace").ifPresent(value -> tenant.namespace(value.text()));
        fields.apply("parent").ifPresent(value -> tenant.parent(value.text()));
        fields.apply("weight").ifPresent(value -> tenant.weight(value.number()));
        fields.apply("priority").ifPresent(value -> tenant.priority(value.number()));
        return tenant;
    }

    static Qos qos(Function<String, Value> fields) {
        Qos none = Qos.NONE;
        Qos timed = fields.apply("latency")
                .optional(v -> none.withLatency(millis(v)))
                .orElse(none);
        Qos rated = fields.apply("throughput")
                .optional(v -> timed.withThroughput(rate(v)))
                .orElse(timed);
        return fields.apply("availability")
                .optional(v -> rated.withAvailability(availability(v)))
                .orElse(rated);
    }

    static double millis(Value value) {
        boolean bare = value.isNumeric() && value.unit().isEmpty();
        return bare ? value.number() : value.duration(ChronoUnit.MILLIS).toNanos() / 1e6;
    }

    static double rate(Value value) {
        return value.number("rps", "qps", "req/s", "requests/s");
    }

    static double availability(Value value) {
        double percent = value.percent();
        if (percent > 0 && percent <= 1 && value.unit().isEmpty()) {
            value.warn("%s is '%s', which is read as per cent. For three nines write 99.9, not 0.999."
                    .formatted(value.subject(), value.text()));
        }
        return percent;
    }
}
