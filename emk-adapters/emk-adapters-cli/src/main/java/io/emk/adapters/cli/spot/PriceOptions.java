package io.emk.adapters.cli.spot;

import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** A picocli mixin for what {@code emk prices} and {@code emk replay spot} both ask about prices. */
final class PriceOptions {
    @Option(
            names = "--product",
            paramLabel = "NAME",
            description = "The operating system, where a file has several. Default: Linux/UNIX.")
    @Nullable
    String product;

    @Option(
            names = "--cheap-ratio",
            paramLabel = "SHARE",
            defaultValue = "65%",
            showDefaultValue = Visibility.NEVER,
            description = "The highest spot price over on-demand that is cheap. Default: 65%%.")
    private String cheapRatio;

    BigDecimal cheapRatio() {
        return BigDecimal.valueOf(Value.ofOption("--cheap-ratio", cheapRatio).fraction())
                .round(MathContext.DECIMAL64);
    }

    static BigDecimal dollars(String option, String text) {
        Value value = Value.ofOption(option, text);
        if (!value.currency().isEmpty() && !value.currency().equals("USD")) {
            throw value.refuse("prices are in US dollars. Convert it");
        }
        return BigDecimal.valueOf(value.number());
    }

    static Price onDemand(String type, String dollars) {
        return new Price(Offering.onDemand(type), dollars("--on-demand", dollars), Price.ALWAYS, "--on-demand");
    }

    static List<String> spotTypes(PriceHistory prices) {
        return prices.offerings().stream()
                .filter(Offering::isSpot)
                .map(Offering::instanceType)
                .distinct()
                .toList();
    }

    static void requireType(String type, List<String> known) {
        if (!known.contains(type)) {
            throw new IllegalArgumentException(
                    "There is no spot price for '%s'. There are prices for %s.".formatted(type, known));
        }
    }
}
