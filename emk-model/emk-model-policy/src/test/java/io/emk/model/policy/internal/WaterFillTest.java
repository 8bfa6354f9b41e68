package io.emk.model.policy.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WaterFillTest {
    @Test
    void tiesGoByIndexEvenWhenTheWeightsWereRounded() {
        double rounded = 1.1;
        long[] given = new long[3];
        WaterFill.fill(4, 1, new double[] {6 * rounded, 6 * rounded, 2 * rounded}, new long[3], filled(3, 9), given);
        assertThat(given).containsExactly(2, 2, 0);
    }

    @Property(seed = "1", tries = 3000)
    void agreesWithHandingOutOneStepAtATime(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int count = random.nextInt(1, 40);
        long step = random.nextBoolean() ? 1 : 8;
        long[] weights = random.longs(count, 1, random.nextBoolean() ? 4 : 100).toArray();
        long[] floors = random.longs(count, 0, 20).toArray();
        long[] given = Arrays.stream(floors)
                .map(floor -> floor + random.nextLong(3) * random.nextLong(20))
                .toArray();
        long[] demands = random.longs(count, 0, 200).toArray();
        long capacity = random.nextLong(count * 130L);

        long[] expected = stepByStep(capacity, step, weights, floors, demands, given.clone());
        WaterFill.fill(capacity, step, Arrays.stream(weights).asDoubleStream().toArray(), floors, demands, given);

        assertThat(given).containsExactly(expected);
    }

    @Property(seed = "2", tries = 2000)
    void extremesNeitherOverflowNorLeaveAStep(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int count = random.nextInt(1, 30);
        long step = random.nextBoolean() ? 1 : 1 << 20;
        double[] weights = random.doubles(count, -150, 150)
                .map(power -> Math.pow(10, power))
                .toArray();
        long[] demands = random.ints(count, 0, 40)
                .mapToLong(shift -> Long.MAX_VALUE >> shift)
                .toArray();
        long capacity = Long.MAX_VALUE >> random.nextInt(40);
        long[] given = new long[count];

        WaterFill.fill(capacity, step, weights, new long[count], demands, given);

        BigInteger most = sum(demands).min(BigInteger.valueOf(capacity));
        assertThat(sum(given)).isBetween(most.subtract(BigInteger.valueOf(step)), most);
        for (int i = 0; i < count; i++) {
            assertThat(given[i]).isBetween(0L, demands[i]);
        }
    }

    /** The rule as the manual states it, with exact fractions. */
    private static long[] stepByStep(
            long capacity, long step, long[] weights, long[] floors, long[] demands, long[] given) {
        long left = capacity - Arrays.stream(given).sum();
        while (true) {
            int next = -1;
            long nextK = 0;
            for (int i = 0; i < given.length; i++) {
                long k = (given[i] - floors[i]) / step + 1;
                if (given[i] < demands[i] && (next < 0 || (2 * k - 1) * weights[next] < (2 * nextK - 1) * weights[i])) {
                    next = i;
                    nextK = k;
                }
            }
            long gain = next < 0 ? 0 : Math.min(demands[next], floors[next] + nextK * step) - given[next];
            if (next < 0 || gain > left) {
                return given;
            }
            given[next] += gain;
            left -= gain;
        }
    }

    private static long[] filled(int count, long value) {
        long[] values = new long[count];
        Arrays.fill(values, value);
        return values;
    }

    private static BigInteger sum(long[] values) {
        return Arrays.stream(values).mapToObj(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add);
    }
}
