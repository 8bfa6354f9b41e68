/** TOPSIS over primitive arrays. Start at {@link io.emk.topsis.Topsis}. */
module io.emk.topsis {
    // jdk.incubator.vector is left out on purpose: naming it would put a warning in every consumer's build.
    requires static org.jspecify;

    exports io.emk.topsis;
}
