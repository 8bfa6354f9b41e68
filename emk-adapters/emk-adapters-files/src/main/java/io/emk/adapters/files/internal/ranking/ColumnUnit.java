package io.emk.adapters.files.internal.ranking;

import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.Units;
import io.emk.adapters.spec.internal.text.Currencies;
import io.emk.adapters.spec.internal.text.Value;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings the cells of one column to the first unit in it: after {@code 50ms}, {@code 1.2s} gives 1200. A column of CPU
 * that mixes units is in cores.
 */
final class ColumnUnit {
    private static final Pattern CPU_HEADING = Pattern.compile("(?i).*(cpu|core).*");
    private static final Pattern CPU_UNIT = Pattern.compile("m|millicores|cores?|v?CPUs?|");
    // Neighbouring units are 60 to 1024 times apart, so numbers that are closer than this share theirs.
    private static final double SAME_SCALE = 30;

    private final boolean isCpu;
    private final DoubleStream.Builder numbers = DoubleStream.builder();
    private final DoubleStream.Builder cores = DoubleStream.builder();
    private final Set<String> units = new LinkedHashSet<>();
    private final DoubleSummaryStatistics stated = new DoubleSummaryStatistics();
    private String currency = "";
    private @Nullable Value leastBare;
    private @Nullable Value greatestBare;
    private double least = Double.POSITIVE_INFINITY;
    private double greatest;

    ColumnUnit(CsvColumn column) {
        isCpu = CPU_HEADING.matcher(column.name()).matches();
    }

    void add(Value cell) {
        String unit = cell.unit();
        double number = cell.number(unit);
        requireOneCurrency(cell, cell.currency());
        requireOneCurrency(cell, unit.isEmpty() ? "" : Currencies.code(unit.replaceFirst("[/ ].*", "")));
        if (isCpu) {
            cores.add(number * Units.size(unit));
        }
        if (unit.isEmpty()) {
            noteBare(cell, Math.abs(number));
            numbers.add(number);
            return;
        }
        units.add(unit);
        String first = units.iterator().next();
        OptionalDouble ratio = unit.equals(first) || countsCores() ? OptionalDouble.of(1) : Units.ratio(unit, first);
        double converted = number
                * ratio.orElseThrow(() ->
                        cell.refuse("its unit differs from that of the cells above. Give the whole column one unit"));
        stated.accept(Math.abs(converted));
        numbers.add(converted);
    }

    /** Returns the column, unless a number with no unit stands among others that leave its unit in doubt. */
    double[] values() {
        if (countsCores() && (units.size() > 1 || (!units.isEmpty() && leastBare != null))) {
            return cores.build().toArray();
        }
        Value doubtful = least * SAME_SCALE < stated.getMin() || units.size() > 1
                ? leastBare
                : greatest > stated.getMax() * SAME_SCALE ? greatestBare : null;
        if (doubtful != null && !units.isEmpty()) {
            throw doubtful.refuse(
                    "it has no unit, where other cells have %s. Give it one".formatted(String.join(" or ", units)));
        }
        return numbers.build().toArray();
    }

    private boolean countsCores() {
        return isCpu && units.stream().allMatch(CPU_UNIT.asMatchPredicate());
    }

    private void noteBare(Value cell, double size) {
        if (size > 0 && size < least) {
            least = size;
            leastBare = cell;
        }
        if (size > greatest) {
            greatest = size;
            greatestBare = cell;
        }
    }

    private void requireOneCurrency(Value cell, String named) {
        if (!named.isEmpty() && !currency.isEmpty() && !named.equals(currency)) {
            throw cell.refuse("its column has both %s and %s. Convert it to one currency".formatted(currency, named));
        }
        currency = named.isEmpty() ? currency : named;
    }
}
