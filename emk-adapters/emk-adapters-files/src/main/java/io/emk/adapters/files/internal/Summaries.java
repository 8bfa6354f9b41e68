package io.emk.adapters.files.internal;

import io.emk.adapters.files.InputException;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells a table's closing rows of totals or averages from data, by their labels and by their numbers. A row is skipped
 * where both say so, and refused where one says so and the other cannot rule it out.
 */
final class Summaries {
    /** The most closing rows that are looked at. */
    static final int MOST_ROWS = 5;

    private static final Pattern SUM = Pattern.compile(
            "(grand|sub)?(totals?|sum)|totale?s|totale|totaal|totalt|summe|summa|gesamt(summe)?|somme|somma|soma|suma|razem|celkem|toplam|итого|всего|сумма|разом|всього|合計|合计|総計|总计|總計|計|합계");
    private static final Pattern MEAN = Pattern.compile(
            "averages?|avg|mean|mittel(wert)?|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde?|średnia|среднее|середнє|平均|平均値|平均值|평균");
    // These are names too, so they count only together with their numbers.
    private static final Pattern LEAST = Pattern.compile("min|minimum");
    private static final Pattern GREATEST = Pattern.compile("max|maximum");

    private enum Kind {
        DATA,
        SUMMARY,
        DOUBTFUL
    }

    /** A number of a closing row, the step in which it is written, and the numbers above it. */
    private record Figure(double value, double step, DoubleSummaryStatistics above) {
        boolean is(ToDoubleFunction<DoubleSummaryStatistics> summary) {
            return Math.abs(value - summary.applyAsDouble(above)) <= step / 2 + 1e-12 * Math.abs(value);
        }

        /** Returns how many digits had to agree for a value in this span to be hit by chance. */
        double digits(double span) {
            return Math.log10(Math.max(1, Math.abs(span) / step));
        }
    }

    private final List<CsvColumn> columns;
    private final List<DoubleSummaryStatistics> above;

    Summaries(List<CsvColumn> columns) {
        this.columns = columns;
        above = Stream.generate(DoubleSummaryStatistics::new)
                .limit(columns.size())
                .toList();
    }

    /** Returns whether a last row's label makes it worth adding up the table. Ids mostly hold digits, and words do not. */
    boolean couldEndIn(CsvRow last) {
        String label = label(last);
        return isWord(label)
                || (!label.isEmpty()
                        && label.chars().noneMatch(Character::isDigit)
                        && texts(last).count() == 1);
    }

    /** Counts a row of data. */
    void add(CsvRow row) {
        for (int i = 0; i < columns.size(); i++) {
            amount(row.get(columns.get(i))).ifPresent(above.get(i));
        }
    }

    /** Returns those of the closing rows that are data. Every row before them has been added. */
    List<CsvRow> dataIn(List<CsvRow> closing) {
        for (int data = 0; data < closing.size(); data++) {
            List<CsvRow> rest = closing.subList(data, closing.size());
            if (rest.stream().noneMatch(row -> judge(row) == Kind.DATA)) {
                rest.forEach(this::skip);
                return closing.subList(0, data);
            }
            add(closing.get(data));
        }
        return closing;
    }

    private void skip(CsvRow row) {
        if (judge(row) == Kind.DOUBTFUL) {
            throw row.error(
                    "The row '%s' may be a total or an average of the rows above. If so, remove it; if it is data, move it to the top."
                            .formatted(Names.shorten(label(row))));
        }
        row.warn("This row sums up those above, and was skipped.");
    }

    private Kind judge(CsvRow row) {
        List<Figure> figures = figures(row);
        String word = key(label(row));
        if (!couldEndIn(row) || columns.stream().anyMatch(column -> column.isNamed(label(row)))) {
            return Kind.DATA;
        } else if (SUM.matcher(word).matches()) {
            // No total is smaller than one of its parts.
            boolean tooSmall = figures.stream().anyMatch(it -> it.above.getMin() >= 0 && it.value < it.above.getMax());
            boolean adds = figures.stream()
                    .anyMatch(it ->
                            it.is(DoubleSummaryStatistics::getSum) && (!tooSmall || it.value > it.above.getMax()));
            return adds ? Kind.SUMMARY : tooSmall ? Kind.DATA : Kind.DOUBTFUL;
        } else if (MEAN.matcher(word).matches()) {
            return allAre(figures, DoubleSummaryStatistics::getAverage) ? Kind.SUMMARY : Kind.DOUBTFUL;
        } else if (isWord(label(row))) {
            boolean agrees = allAre(
                    figures,
                    LEAST.matcher(word).matches() ? DoubleSummaryStatistics::getMin : DoubleSummaryStatistics::getMax);
            return !agrees ? Kind.DATA : figures.size() > 2 ? Kind.SUMMARY : Kind.DOUBTFUL;
        }
        return isTooCloseForChance(figures) ? Kind.DOUBTFUL : Kind.DATA;
    }

    /** Small numbers add up by chance, as the sizes 2, 4 and 6 do, and a row of them is data. */
    private static boolean isTooCloseForChance(List<Figure> figures) {
        double digits = 0;
        for (Figure figure : figures) {
            DoubleSummaryStatistics above = figure.above;
            if (figure.is(DoubleSummaryStatistics::getAverage)) {
                digits += figure.digits(above.getMax() - above.getMin());
            } else if (figure.is(DoubleSummaryStatistics::getSum) && above.getCount() > 1) {
                // With three rows or more, it is rare enough for a real one to be that far above them all.
                digits += figure.digits(above.getSum()) * (above.getCount() > 2 ? 2 : 0.6);
            } else {
                return false;
            }
        }
        return digits >= 3;
    }

    private static boolean allAre(List<Figure> figures, ToDoubleFunction<DoubleSummaryStatistics> summary) {
        return !figures.isEmpty() && figures.stream().allMatch(it -> it.is(summary));
    }

    private List<Figure> figures(CsvRow row) {
        List<Figure> figures = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Value cell = row.get(columns.get(i));
            OptionalDouble amount = amount(cell);
            if (amount.isPresent()
                    && above.get(i).getCount() > 0
                    && !columns.get(i).isRowNumber()) {
                int decimals = Math.max(
                        0,
                        BigDecimal.valueOf(cell.number(cell.unit()))
                                .stripTrailingZeros()
                                .scale());
                figures.add(new Figure(
                        amount.getAsDouble(), Math.pow(10, -decimals) * Units.size(cell.unit()), above.get(i)));
            }
        }
        return figures;
    }

    private static OptionalDouble amount(Value cell) {
        try {
            return cell.isNumeric()
                    ? OptionalDouble.of(cell.number(cell.unit()) * Units.size(cell.unit()))
                    : OptionalDouble.empty();
        } catch (InputException leftToTheTablesReader) {
            return OptionalDouble.empty();
        }
    }

    private String label(CsvRow row) {
        return texts(row).findFirst().orElse("");
    }

    private Stream<String> texts(CsvRow row) {
        return columns.stream()
                .map(row::get)
                .filter(cell -> !cell.isMissing() && !cell.isNumeric())
                .map(Value::text)
                .filter(text -> !text.equals("-"));
    }

    private static boolean isWord(String label) {
        return Stream.of(SUM, MEAN, LEAST, GREATEST)
                .anyMatch(words -> words.matcher(key(label)).matches());
    }

    private static String key(String label) {
        return Names.key(label.replaceFirst("\\(.*", ""));
    }
}
