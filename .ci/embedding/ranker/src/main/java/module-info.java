module ranker {
    requires io.emk.topsis;
}
