package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class QuotaStateTest {
    /** Stored by users, so it must open in every release. Never change it. */
    private static final String VERSION_1 = """
            emk-quota-state 1
            at 2026-01-01T00:01:00Z cpu nvidia.com%2Fgpu
            a+b 0.25 1767225600000 2000 6000 4000.0 4000.0 4000.0 0 0 0 0 0
            shop 0.5 - 5000 5000 0 0 0 1 1 0 0 0
            end 2
            """;

    /** Never change this one either. */
    private static final String VERSION_2 = """
            emk-quota-state 2
            at 2026-01-01T00:01:00Z cpu nvidia.com%2Fgpu
            reserve 1000 0
            evicted 1767225650000 1767225660000
            a+b 0.25 1767225600000 2000 2000 6000 0 0 0 cpu 6000 -
            shop 0.5 - 1000 1000 4000 1 0 1 cpu 4000 1767225780000
            end 2
            """;

    @Test
    void versionOneOpensWhole() {
        QuotaState state = QuotaState.parse(VERSION_1);
        assertThat(state.updatedAt()).isEqualTo(Instant.parse("2026-01-01T00:01:00Z"));
        assertThat(state.averageShare("a b")).hasValue(0.25);
        assertThat(state.format()).isEqualTo("""
                emk-quota-state 2
                at 2026-01-01T00:01:00Z cpu nvidia.com%2Fgpu
                reserve 0 0
                evicted
                a+b 0.25 1767225600000 2000 0 0 0 0 0
                shop 0.5 - 5000 0 0 1 0 0
                end 2
                """);
    }

    @Test
    void versionTwoOpensWhole() {
        assertThat(QuotaState.parse(VERSION_2).format()).isEqualTo(VERSION_2);
    }

    @Test
    void aRestoredStatePlansAsTheOriginalDoes() {
        Pool pool = new Pool("100").with(settings -> settings.scoring(Scoring.DEFAULT));
        pool.tenant("a").uses("30").tenant("b\nc").uses("10").cycle();
        pool.after(Duration.ofHours(3)).tenant("b\nc").blocked("7", 2).cycle();
        QuotaPlan original = pool.after(Duration.ofMinutes(7)).plan();

        pool.state = QuotaState.parse(pool.state.format());

        assertThat(pool.plan().tenants()).hasToString(original.tenants().toString());
        assertThat(pool.plan().state().format()).isEqualTo(original.state().format());
    }

    @Test
    void damageIsNamedByLine() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QuotaState.parse(VERSION_1.replace("shop 0.5", "shop NaN")))
                .withMessageContainingAll("Line 4", "'NaN'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QuotaState.parse(VERSION_1.replace("end 2\n", "")))
                .withMessageContaining("cut off");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QuotaState.parse(VERSION_1.replace("state 1", "state 3")))
                .withMessageContaining("does not know");
    }

    @Property(seed = "1", tries = 2000)
    void anyEditIsRefusedOrSafeToPlanFrom(
            @ForAll boolean first,
            @ForAll @IntRange(max = 230) int anywhere,
            @ForAll @IntRange(max = 6) int cut,
            @ForAll @StringLength(max = 4) @Chars({'0', '9', '-', ' ', '\n', '%', 'e', '.', 'a'}) String inserted) {
        Pool pool = new Pool("10").tenant("shop").uses("4").tenant("a b").blocked("1", 1);
        try {
            String stored = first ? VERSION_1 : VERSION_2;
            int place = anywhere % (stored.length() - cut);
            pool.state = QuotaState.parse(stored.substring(0, place) + inserted + stored.substring(place + cut));
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageStartingWith("Line ");
            return;
        }
        assertThat(pool.plan().tenants().stream()
                        .mapToLong(tenant -> tenant.target().get("cpu"))
                        .sum())
                .isEqualTo(10_000);
    }
}
