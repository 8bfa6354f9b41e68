package io.emk.adapters.cli.quota;

import io.emk.adapters.files.internal.report.Table;
import io.emk.model.types.Quantities;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import java.math.BigDecimal;

/** Amounts as a person compares them at a glance. JSON, CSV and manifests have the exact quantities. */
final class Amounts {
    private static final String[] SUFFIXES = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};

    private Amounts() {}

    /** Gives 13.334 for 13334m, and ~70.6Gi for 72294Mi. */
    static String readable(String resource, Resources amounts) {
        long amount = amounts.get(resource);
        return switch (ResourceUnit.of(resource)) {
            case COUNT -> Long.toString(amount);
            case MILLICORES ->
                BigDecimal.valueOf(amount, 3).stripTrailingZeros().toPlainString();
            case BYTES -> {
                int power = amount == 0 ? 0 : (Long.SIZE - 1 - Long.numberOfLeadingZeros(amount)) / 10;
                long unit = 1L << (10 * power);
                // 1500Ti says more than ~1.5Pi, and is no longer.
                boolean isShort = amount % Math.max(1, unit >> 10) == 0 && amount / unit < 10;
                yield amount % unit == 0 || isShort
                        ? Quantities.format(resource, amount)
                        : (amount % (unit / 2) == 0 ? "" : "~")
                                + Table.decimal((double) amount / unit, 1)
                                + SUFFIXES[power];
            }
        };
    }

    /** Returns an amount in the unit of {@link #axisLabel}. */
    static double onAxis(String resource, double amount) {
        return switch (ResourceUnit.of(resource)) {
            case COUNT -> amount;
            case MILLICORES -> amount / 1000;
            case BYTES -> amount / (1L << 30);
        };
    }

    static String axisLabel(String resource) {
        return switch (ResourceUnit.of(resource)) {
            case COUNT -> resource;
            case MILLICORES -> "cores";
            case BYTES -> "GiB";
        };
    }
}
