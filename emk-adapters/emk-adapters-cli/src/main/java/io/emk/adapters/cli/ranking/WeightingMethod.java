package io.emk.adapters.cli.ranking;

import io.emk.model.learning.weights.Weighting;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The command line's names for the ways to choose weights. */
enum WeightingMethod {
    ENTROPY,
    CRITIC,
    STDDEV,
    PCA,
    AHP;

    static Optional<WeightingMethod> named(String name) {
        return Arrays.stream(values())
                .filter(method -> method.name().equalsIgnoreCase(name))
                .findFirst();
    }

    Weighting weighting() {
        return switch (this) {
            case ENTROPY -> Weighting.ENTROPY;
            case CRITIC -> Weighting.CRITIC;
            case STDDEV -> Weighting.STANDARD_DEVIATION;
            case PCA -> Weighting.PRINCIPAL_COMPONENTS;
            case AHP ->
                throw new IllegalArgumentException(
                        "AHP needs a table of judgements. Run 'emk weights FILE --method ahp' and pass its numbers.");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
