package io.emk.model.policy.spot;

import java.time.Duration;
import java.util.Locale;

/** The wording of numbers in reasons and warnings. */
final class Words {
    private Words() {}

    /** Writes a time as Kubernetes does: 2h50m, 1.5s. */
    static String time(Duration time) {
        return time.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
