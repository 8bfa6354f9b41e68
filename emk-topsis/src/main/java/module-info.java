/** Ranks objects or arrays by several criteria. Start at {@link io.emk.topsis.Ranker}. */
module io.emk.topsis {
    // jdk.incubator.vector is left out on purpose: naming it would put a warning in every consumer's build.
    requires static org.jspecify;

    exports io.emk.topsis;
}
