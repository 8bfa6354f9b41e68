package io.emk.model.policy.quota;

/** How each tenant's demand for one resource has been moving: the forecast behind headroom. */
final class BurstHistory {
    /** The numbers that {@link #set} and {@link #trend} count. */
    static final int TRENDS = 3;

    // Bursts cluster within the hour, and tenants keep their habits for days.
    private static final double RECENT_HALF_LIFE_HOURS = 0.5;
    private static final double USUAL_HALF_LIFE_HOURS = 48;
    private static final int BURSTS_OF_HEADROOM = 4;

    final String resource;
    final long[] used;
    final long[] demand;

    // In the resource's unit: growth summed with each half-life, and the largest single rise, also decayed.
    private final float[] recentGrowth;
    private final float[] usualGrowth;
    private final float[] largestRise;

    BurstHistory(String resource, long[] used, long[] demand) {
        this.resource = resource;
        this.used = used;
        this.demand = demand;
        recentGrowth = new float[used.length];
        usualGrowth = new float[used.length];
        largestRise = new float[used.length];
    }

    /** Takes in the history of {@code hours} ago, where tenant i stood at {@code places[i]}, or was not there. */
    void continueFrom(BurstHistory past, int[] places, double hours) {
        double recentKept = Math.pow(0.5, hours / RECENT_HALF_LIFE_HOURS);
        double usualKept = Math.pow(0.5, hours / USUAL_HALF_LIFE_HOURS);
        for (int i = 0; i < places.length; i++) {
            int was = places[i];
            float rise = (float) Math.max(0, demand[i] - (was < 0 ? 0 : past.demand[was]));
            recentGrowth[i] = rise + (was < 0 ? 0 : decayed(past.recentGrowth[was], recentKept));
            usualGrowth[i] = rise + (was < 0 ? 0 : decayed(past.usualGrowth[was], usualKept));
            largestRise[i] = Math.max(rise, was < 0 ? 0 : decayed(past.largestRise[was], usualKept));
        }
    }

    // Ends at zero, so that an idle tenant's history is short to store and never denormal.
    private static float decayed(float amount, double kept) {
        return amount < 0.01f ? 0 : (float) (amount * kept);
    }

    /** Returns the headroom that is worth holding for the tenant. It is zero where {@link #growth} is. */
    long headroom(int i) {
        return usualGrowth[i] > 0 ? (long) (BURSTS_OF_HEADROOM * largestRise[i]) : 0;
    }

    /** Returns how fast the tenant's demand is expected to grow, on a scale common to all tenants. */
    double growth(int i) {
        return recentGrowth[i] / RECENT_HALF_LIFE_HOURS + usualGrowth[i] / USUAL_HALF_LIFE_HOURS;
    }

    float trend(int i, int which) {
        return column(which)[i];
    }

    void set(int i, int which, float value) {
        column(which)[i] = value;
    }

    private float[] column(int which) {
        return which == 0 ? recentGrowth : which == 1 ? usualGrowth : largestRise;
    }
}
