package io.emk.model.types;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts between Kubernetes quantities such as {@code 500m} and amounts in a resource's {@link ResourceUnit}. */
public final class Quantities {
    private static final Pattern QUANTITY =
            Pattern.compile("([+-]?(?:\\d+\\.?\\d*|\\.\\d+))(?:[eE]([+-]?\\d{1,3})|(\\s*[A-Za-z]*))");
    private static final int MAX_LENGTH = 64;
    private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final List<String> DECIMAL = List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

    private Quantities() {}

    /**
     * Parses a quantity that a person wrote. A fraction of a millicore or of a byte is rounded up, as Kubernetes does.
     *
     * @throws IllegalArgumentException if the text is no quantity, is negative or too large, is a fraction of a
     *     device, or is in thousandths of a byte where {@code Mi} was surely meant ({@code memory: 512m})
     */
    public static long parse(String resource, String text) {
        ResourceUnit unit = ResourceUnit.of(resource);
        String quantity = text.strip();
        BigDecimal exact = exactAmount(resource, unit, quantity);
        if (unit == ResourceUnit.BYTES && quantity.endsWith("m") && isBelowOneMebibyte(exact)) {
            String number = quantity.substring(0, quantity.length() - 1);
            throw refusal(resource, quantity, "'m' means thousandths of a byte. Write %sMi".formatted(number));
        }
        if (unit == ResourceUnit.COUNT && exact.stripTrailingZeros().scale() > 0) {
            throw refusal(resource, quantity, "this resource comes in whole units. Use a whole number");
        }
        return exact.setScale(0, RoundingMode.CEILING).longValueExact();
    }

    /**
     * Parses a quantity that an API server has accepted, rounding any fraction up.
     *
     * @throws IllegalArgumentException if the text is no quantity, or is negative or too large
     */
    public static long parseRoundingUp(String resource, String text) {
        return exactAmount(resource, ResourceUnit.of(resource), text.strip())
                .setScale(0, RoundingMode.CEILING)
                .longValueExact();
    }

    /** Returns the amount as an exact quantity, with the largest suffix that leaves a whole number. */
    public static String format(String resource, long amount) {
        return switch (ResourceUnit.of(resource)) {
            case MILLICORES -> amount % 1000 == 0 ? Long.toString(amount / 1000) : amount + "m";
            case COUNT -> Long.toString(amount);
            case BYTES -> {
                int power = amount == 0 ? 0 : Long.numberOfTrailingZeros(amount) / 10;
                yield (amount >> (10 * power)) + BINARY.get(power);
            }
        };
    }

    private static boolean isBelowOneMebibyte(BigDecimal bytes) {
        return bytes.signum() > 0 && bytes.compareTo(BigDecimal.valueOf(ResourceUnit.BYTES.step())) < 0;
    }

    private static BigDecimal exactAmount(String resource, ResourceUnit unit, String quantity) {
        if (quantity.length() > MAX_LENGTH) {
            throw refusal(resource, quantity.substring(0, MAX_LENGTH) + "...", "that is too long for a quantity");
        }
        Matcher parts = QUANTITY.matcher(quantity);
        if (!parts.matches()) {
            throw refusal(resource, quantity, "that is no quantity. Write it like 2, 500m or 16Gi");
        }
        BigDecimal number = new BigDecimal(parts.group(1));
        if (number.signum() < 0) {
            throw refusal(resource, quantity, "an amount cannot be negative. Use zero or more");
        }
        BigDecimal amount = parts.group(2) != null
                ? number.scaleByPowerOfTen(Integer.parseInt(parts.group(2)))
                : applySuffix(resource, quantity, number, parts.group(3).strip());
        if (unit == ResourceUnit.MILLICORES) {
            amount = amount.scaleByPowerOfTen(3);
        }
        if (amount.compareTo(LARGEST) > 0) {
            throw refusal(resource, quantity, "that is too large. The most is " + format(resource, Long.MAX_VALUE));
        }
        return amount;
    }

    private static BigDecimal applySuffix(String resource, String quantity, BigDecimal number, String suffix) {
        int binary = BINARY.indexOf(suffix);
        if (binary >= 0) {
            return number.multiply(BigDecimal.valueOf(1L << (10 * binary)));
        }
        int decimal = DECIMAL.indexOf(suffix);
        if (decimal >= 0) {
            return number.scaleByPowerOfTen(3 * (decimal - DECIMAL.indexOf("")));
        }
        throw refusal(resource, quantity, "Kubernetes has no suffix '%s'. Use %s".formatted(suffix, nearest(suffix)));
    }

    private static String nearest(String suffix) {
        String initial = suffix.substring(0, 1).toUpperCase(Locale.ROOT);
        if (!BINARY.contains(initial + "i")) {
            return "m, k, M, G, T, Ki, Mi, Gi or Ti";
        }
        return "%s (powers of 1000) or %si (powers of 1024)".formatted(initial.equals("K") ? "k" : initial, initial);
    }

    private static IllegalArgumentException refusal(String resource, String quantity, String why) {
        return new IllegalArgumentException("%s is '%s': %s.".formatted(resource, quantity, why));
    }

    /** What the amounts of a resource count, and the step in which that resource is handed out. */
    public enum ResourceUnit {
        /** CPU, in steps of 1m. */
        MILLICORES(1),
        /** Memory, disk, ephemeral storage, huge pages and SGX EPC, in steps of 1Mi. */
        BYTES(1L << 20),
        /** Every other resource: devices and object counts, one at a time. */
        COUNT(1);

        private final long step;

        ResourceUnit(long step) {
            this.step = step;
        }

        /** Returns the unit of a resource. A name that is not known is counted. */
        public static ResourceUnit of(String resource) {
            String name = Resources.canonicalName(resource);
            return switch (name) {
                case Resources.CPU -> MILLICORES;
                case Resources.MEMORY, Resources.DISK, Resources.EPC, "ephemeral-storage" -> BYTES;
                default -> name.startsWith("hugepages-") || name.endsWith("/requests.storage") ? BYTES : COUNT;
            };
        }

        /** Returns the step, in this unit. */
        public long step() {
            return step;
        }
    }
}
