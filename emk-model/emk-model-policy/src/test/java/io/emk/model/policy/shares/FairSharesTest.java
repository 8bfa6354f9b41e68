package io.emk.model.policy.shares;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.policy.shares.FairShares.Bound;
import io.emk.model.policy.shares.FairShares.Claim;
import io.emk.model.policy.shares.FairShares.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FairSharesTest {
    private static final Claim A = Claim.of("a");
    private static final Claim B = Claim.of("b");
    private static final Claim C = Claim.of("c");

    @Test
    void eachShareSaysWhatDecidedIt() {
        FairShares shares = FairShares.divide(
                1000,
                List.of(
                        A.withWeight(3).withFloor(100),
                        B,
                        C.withDemand(50),
                        Claim.of("d").withWeight(9).withCeiling(150),
                        Claim.of("e").withFloor(100).withDemand(1),
                        Claim.of("f").withWeight(0)));

        assertThat(shares.all())
                .map(Share::reason)
                .containsExactly(
                        "a gets 550: its floor of 100, and what a weight of 3 earns when there is too little for all.",
                        "b gets 150: what a weight of 1 earns when there is too little for all.",
                        "c gets 50: all that it asks for.",
                        "d gets 150: its ceiling.",
                        "e gets 100: its floor, though it asks for only 1.",
                        "f gets 0: only what nobody else wants, since its weight is 0.");
        assertThat(shares).hasToString("1000 of 1000 shared: a 550, b 150, c 50, d 150, e 100 and 1 more");
    }

    @Test
    void floorsThatDoNotFitShrinkByOneFactor() {
        FairShares shares = FairShares.divide(100, List.of(A.withFloor(150), B.withFloor(50), C));

        assertThat(shares.amounts().values()).containsExactly(75L, 25L, 0L);
        assertThat(shares.get("a").boundBy()).isEqualTo(Bound.CAPACITY);
    }

    @Test
    void extremesStayExact() {
        long most = Long.MAX_VALUE;
        assertThat(amounts(10, C, B, A)).containsExactly(4L, 3L, 3L);
        assertThat(amounts(100, A.withWeight(1e300).withDemand(60), B.withWeight(1e-300)))
                .containsExactly(60L, 40L);
        assertThat(amounts(100, A.withWeight(1e300).withDemand(60), B.withWeight(1e-300), C.withWeight(3e-300)))
                .containsExactly(60L, 10L, 30L);
        assertThat(amounts(10, A.withFloor(most), B.withFloor(most))).containsExactly(5L, 5L);
        assertThat(amounts(1L << 38, A, B.withWeight(3))).containsExactly(1L << 36, 3L << 36);
        assertThat(FairShares.divide(most, List.of(A, B)).unused()).isZero();
        assertThat(FairShares.divide(7, List.of()).unused()).isEqualTo(7);
    }

    @Test
    void badInputNamesTheClaim() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> amounts(1, A, A))
                .withMessageContaining("'a' appears twice");
        assertThatIllegalArgumentException().isThrownBy(() -> amounts(-1, A)).withMessageContaining("-1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> A.withWeight(Double.NaN))
                .withMessageContaining("'a'");
        assertThatIllegalArgumentException().isThrownBy(() -> A.withDemand(-2)).withMessageContaining("demand of -2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> A.withCeiling(1).withFloor(2))
                .withMessageContaining("above its ceiling");
    }

    @Property(seed = "15")
    void agreesWithHandingOutOneUnitAtATime(@ForAll long seed) {
        Random random = new Random(seed);
        List<Claim> claims = IntStream.range(0, 1 + random.nextInt(8))
                .mapToObj(i -> new Claim(
                        "k" + i, random.nextInt(6), random.nextInt(5), 4 + random.nextInt(60), random.nextInt(70)))
                .toList();
        long[] expected = claims.stream().mapToLong(Claim::floor).toArray();
        int spare = random.nextInt(200);
        long capacity = claims.stream().mapToLong(Claim::floor).sum() + spare;
        for (int unit = 0; unit < spare; unit++) {
            int next = -1;
            double lowest = Double.POSITIVE_INFINITY;
            for (int i = 0; i < expected.length; i++) {
                Claim claim = claims.get(i);
                double step = expected[i] - claim.floor() + 0.5;
                double level = claim.weight() == 0 ? 1e6 + step : step / claim.weight();
                if (expected[i] < Math.min(claim.ceiling(), claim.demand()) && level < lowest) {
                    next = i;
                    lowest = level;
                }
            }
            if (next >= 0) {
                expected[next]++;
            }
        }
        List<Claim> shuffled = new ArrayList<>(claims);
        Collections.shuffle(shuffled, random);

        assertThat(FairShares.divide(capacity, shuffled).all().stream()
                        .mapToLong(Share::amount)
                        .toArray())
                .containsExactly(expected);
    }

    private static List<Long> amounts(long capacity, Claim... claims) {
        return List.copyOf(
                FairShares.divide(capacity, List.of(claims)).amounts().values());
    }
}
