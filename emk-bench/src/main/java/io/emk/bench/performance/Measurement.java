package io.emk.bench.performance;

/** What JMH found for one operation of a case: its time in microseconds, and the bytes that it allocates. */
record Measurement(Estimate micros, double bytes) {
    static final Measurement FAILED = new Measurement(Estimate.FAILED, Double.NaN);
}
