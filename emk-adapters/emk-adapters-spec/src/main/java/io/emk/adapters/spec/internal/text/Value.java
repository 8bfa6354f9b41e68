package io.emk.adapters.spec.internal.text;

import io.emk.model.types.Quantities;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's cell, a resource's field or an option, which knows where it stands. Each accessor reads it as one type, in any usual
 * spelling, and throws its {@link #error} if it is missing, is not of that type or could be read in two ways. For
 * what may be left out, use {@link #optional}: {@code value.optional(Value::number).orElse(1.0)}.
 */
public abstract class Value {
    private static final String NO_NUMBER = "that is no finite number. Write it like 12 or 0.5";

    /** Wraps the text of a command-line option, so that it is read as a file's value would be. */
    public static Value ofOption(String option, String text) {
        return Field.MANIFEST.at(option, text.isBlank() ? null : text);
    }

    /**
     * Reads an option such as {@code cpu=64,memory=256Gi}, in its order. Empty text has no entries.
     *
     * @throws IllegalArgumentException if an entry has no name or no value, or a name repeats
     */
    public static Map<String, Value> ofList(String option, String list) {
        Map<String, Value> entries = new LinkedHashMap<>();
        for (String entry : list.isBlank() ? new String[0] : list.split(",", -1)) {
            String[] parts = entry.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new IllegalArgumentException(
                        "%s: '%s' is not of the form name=value. Put commas only between entries, and write a fraction like 0.5."
                                .formatted(option, entry));
            }
            String name = parts[0].strip();
            if (entries.put(name, ofOption(option + ": " + name, parts[1])) != null) {
                throw new IllegalArgumentException("%s: %s is given twice. Keep one.".formatted(option, name));
            }
        }
        return entries;
    }

    /** Returns whether there is nothing here: no such column or field, an empty cell, or null. */
    public abstract boolean isMissing();

    /** Returns the column's name or the field's path. */
    public abstract String subject();

    /** Returns the text as it stands, with no space around it. */
    protected abstract String raw();

    /** Returns how the surrounding file spells numbers and dates. */
    protected Conventions conventions() {
        return Conventions.PLAIN;
    }

    /** The unit that a column's heading gives to its bare numbers, or nothing. */
    protected String impliedUnit() {
        return "";
    }

    /** Passes this value to the action, {@linkplain #check checked}, unless it is missing. */
    public final void ifPresent(Consumer<Value> action) {
        if (!isMissing()) {
            Value unused = check(() -> {
                action.accept(this);
                return this;
            });
        }
    }

    /** Reads the value, {@linkplain #check checked}, unless it is missing. */
    public final <T> Optional<T> optional(Function<Value, T> accessor) {
        return isMissing() ? Optional.empty() : Optional.of(check(() -> accessor.apply(this)));
    }

    /** Returns the text, with no space around it and with accents composed. Never empty. */
    public final String text() {
        if (isMissing()) {
            throw error(subject() + " is missing. Give it a value.");
        }
        String text = raw();
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x300) {
                return Normalizer.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** Returns a finite number. A currency sign is allowed, and so are the given units, in any letter case. */
    public final double number(String... units) {
        Numeral numeral = numeral(NO_NUMBER);
        String unit = numeral.unit();
        if (!unit.isEmpty() && Arrays.stream(units).noneMatch(unit::equalsIgnoreCase)) {
            throw refuse("'%s' is no unit that is known here. Write the number alone".formatted(unit));
        }
        double number = Double.parseDouble(numeral.digits());
        if (Double.isInfinite(number)) {
            throw refuse("that is too large. Keep it within 1e308");
        }
        return number;
    }

    /** Returns the unit that follows a number, as in {@code 50ms}, or else that of its column's heading, or nothing. */
    public final String unit() {
        String unit = numeral(NO_NUMBER).unit();
        return unit.isEmpty() ? impliedUnit() : unit;
    }

    /** Returns the currency that stands before or after a number, as its ISO code if the sign tells it, or nothing. */
    public final String currency() {
        return numeral(NO_NUMBER).currency();
    }

    /** Returns whether this is there and is spelt like a number, with or without a unit. */
    public final boolean isNumeric() {
        return !isMissing() && Numeral.looksNumeric(raw());
    }

    /** Returns a whole number; {@code 3.0} is one. */
    public final long integer() {
        double unused = number();
        try {
            return new BigDecimal(numeral(NO_NUMBER).digits()).longValueExact();
        } catch (ArithmeticException e) {
            throw refuse("that is no whole number of at most 18 digits. Write it like 12");
        }
    }

    /** Returns a fraction: {@code 0.25} and {@code 25%} both give 0.25. */
    public final double fraction() {
        double number = number("%");
        return unit().equals("%") ? number / 100 : number;
    }

    /**
     * Returns a Kubernetes quantity as an amount in the resource's {@link ResourceUnit}. {@code 16 GiB}, {@code 16GB}
     * and {@code 2 cores} are read too. A bare number of bytes below 1Mi is refused, as its unit was most likely forgotten.
     */
    public final long quantity(String resource) {
        return quantity(resource, "");
    }

    /** As {@link #quantity(String)}, for a format whose bare numbers have a known suffix, such as {@code Gi}. */
    public final long quantity(String resource, String bareSuffix) {
        Numeral numeral = numeral("that is no quantity. Write it like 2, 500m or 16Gi");
        String unit = numeral.unit().isEmpty() ? impliedUnit() : numeral.unit();
        String suffix = unit.isEmpty() ? bareSuffix : suffix(resource, unit);
        // A quantity has an exponent or a suffix, never both.
        String quantity =
                suffix.isEmpty() ? numeral.digits() : new BigDecimal(numeral.digits()).toPlainString() + suffix;
        long amount;
        try {
            amount = Quantities.parse(resource, quantity);
        } catch (IllegalArgumentException e) {
            String message = String.valueOf(e.getMessage());
            throw refuse(message.substring(message.indexOf("': ") + 3, message.length() - 1));
        }
        boolean bare = unit.isEmpty() && bareSuffix.isEmpty();
        // An enclave can really be as small as one page.
        long smallest = resource.equals(Resources.EPC)
                ? 4096
                : ResourceUnit.of(resource).step();
        if (bare && amount > 0 && amount < smallest) {
            throw refuse("with no unit that means %d bytes. Write %1$dMi or %1$dGi, or %1$dB if you mean bytes"
                    .formatted(amount));
        }
        return amount;
    }

    /** Returns a duration that states its unit, such as {@code 50ms} or {@code 1h30m}. Never negative. */
    public final Duration duration() {
        return readDuration(null);
    }

    /** As {@link #duration()}, where a bare number counts the given unit. */
    public final Duration duration(ChronoUnit bareUnit) {
        return readDuration(bareUnit);
    }

    /** Returns a date and time, in UTC if it has no offset. A number of 9 digits or more is Unix time. */
    public final Instant instant() {
        return read(() -> Dates.parse(text(), conventions()));
    }

    /** Returns the constant of that name, ignoring case and punctuation: {@code FairShare} is {@code FAIR_SHARE}. */
    public final <E extends Enum<E>> E choice(Class<E> type) {
        String key = Names.key(text());
        return Stream.of(type.getEnumConstants())
                .filter(constant -> Names.key(constant.name()).equals(key))
                .findFirst()
                .orElseThrow(() -> noneOf(type));
    }

    /** Returns an exception, for the caller to throw, that offers the nearest constant of an enum. */
    public final RuntimeException noneOf(Class<?> choices) {
        List<String> known = Stream.of(choices.getEnumConstants())
                .map(it -> Spelling.of((Enum<?>) it))
                .toList();
        return error("%s is '%s', which is not known. %s"
                .formatted(subject(), Names.shorten(text()), Names.offer(text(), known)));
    }

    /** Runs a step that checks this value, and gives any {@link IllegalArgumentException} this value's place. */
    public final <T> T check(Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw locate(e);
        }
    }

    /**
     * Returns an exception, for the caller to throw, that reads "file, line 3: cpu is 'x': {@code why}."
     *
     * @param why the cause and a way out, with no full stop at the end
     */
    public final RuntimeException refuse(String why) {
        return error("%s is '%s': %s.".formatted(subject(), isMissing() ? "" : Names.shorten(raw()), why));
    }

    /** Returns an exception, for the caller to throw, with this value's place before the given sentences. */
    public abstract RuntimeException error(String problem);

    /** Gives a refusal from {@link #check} its place. */
    protected RuntimeException locate(IllegalArgumentException refusal) {
        return error(String.valueOf(refusal.getMessage()));
    }

    private Duration readDuration(@Nullable ChronoUnit bareUnit) {
        return read(() ->
                Spans.parse(text(), impliedUnit().isEmpty() ? bareUnit : Spans.unit(impliedUnit()), conventions()));
    }

    private Numeral numeral(String otherwise) {
        return read(() -> {
            Numeral numeral = Numeral.parse(text(), conventions());
            if (numeral == null) {
                throw new Unreadable(otherwise);
            }
            return numeral;
        });
    }

    private <T> T read(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (Unreadable e) {
            throw refuse(String.valueOf(e.getMessage()));
        }
    }

    private static String suffix(String resource, String unit) {
        return switch (ResourceUnit.of(resource)) {
            case BYTES ->
                switch (unit) {
                    case "B", "bytes" -> "";
                    case "kB", "MB", "GB", "TB", "PB" -> unit.substring(0, 1);
                    case "KiB", "MiB", "GiB", "TiB", "PiB" -> unit.substring(0, 2);
                    default -> unit;
                };
            case MILLICORES ->
                switch (unit) {
                    case "core", "cores", "vCPU", "vCPUs", "CPU", "CPUs" -> "";
                    case "millicores" -> "m";
                    default -> unit;
                };
            case COUNT -> unit;
        };
    }
}
