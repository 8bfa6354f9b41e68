package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission.Blocked;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission.Decision;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission.Pass;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission.Raise;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AdmissionTest {
    private static Pool pool(String capacity) {
        Pool pool = new Pool(capacity);
        pool.webhook = true;
        return pool;
    }

    private static String text(Decision decision) {
        if (decision instanceof Raise raise) {
            return raise.changes().stream()
                    .map(change -> change.tenant().id() + " " + change.after() + change.confirmFirst())
                    .collect(Collectors.joining(", "));
        }
        return decision instanceof Blocked blocked ? blocked.message() : "pass";
    }

    private static Pool afterScalingDown(Pool pool) {
        pool.cycle();
        return pool.tenant("other").uses("0");
    }

    /** The pod is that of the tenant {@code a}. */
    // spotless:off
    static Stream<Arguments> cases() {
        return Stream.of(
            arguments(pool("10").tenant("a").quota("2").uses("1"), "1", "pass"),
            arguments(pool("10").tenant("a"), "100", "pass"),
            arguments(pool("10").tenant("a").quota("2").uses("2"), "1", "a cpu=4[]"),
            arguments(pool("10").tenant("a").quota("4").uses("4").max("6"), "1", "a cpu=6[]"),
            arguments(pool("64").tenant("a").quota("22").uses("22").tenant("other").quota("30").uses("6").tenant("small").quota("12"), "1", "other cpu=6[], a cpu=34500m[tenant-other]"),
            arguments(pool("10").tenant("a").quota("0").tenant("other").quota("10").requests("10"), "3", "other cpu=7[], a cpu=3[tenant-other]"),
            arguments(pool("10").tenant("p").min("4").tenant("a").parent("p").quota("0").tenant("other").parent("p").quota("4").tenant("out").quota("6").uses("6"), "4", "other cpu=0[], a cpu=4[tenant-other]"),
            arguments(pool("10").tenant("a").quota("2").uses("2").max("2"), "1", "the tenant's max is 2"),
            arguments(pool("10").tenant("a").quota("2").uses("2").observe(seen -> seen.otherQuota(Pool.amounts("2"))), "1", "another ResourceQuota"),
            arguments(pool("10").tenant("other").max("2").tenant("a").parent("other").quota("2").uses("2"), "1", "group is at its max"),
            arguments(pool("10").tenant("a").quota("0").tenant("other").quota("10").uses("10"), "1", "the pool is full"),
            arguments(pool("10").tenant("a").quota("0"), "11", "more than the whole pool"),
            arguments(pool("10").tenant("a").quota("4").uses("4").tenant("other").quota("6").min("6"), "1", "set aside"),
            arguments(pool("10").tenant("a").quota("6").uses("6").tenant("p").min("4").tenant("other").parent("p").quota("0"), "1", "set aside"),
            arguments(afterScalingDown(pool("10").tenant("a").uses("4").tenant("other").uses("6")), "1", "set aside"),
            arguments(pool("10").tenant("a").quota("5").uses("8").tenant("other").quota("0").blocked("5", 1), "1", "set aside"));
    }
    // spotless:on

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("cases")
    void decidesAboutOnePod(Pool pool, String pod, String expected) {
        QuotaAdmission admission = pool.plan().admission();
        Decision decision = admission.decide("tenant-a", Pool.amounts(pod));
        if (decision instanceof Blocked blocked) {
            assertThat(blocked.message()).startsWith("cpu: ").contains(expected).doesNotContain("'other'", "tenant-");
        } else {
            assertThat(text(decision)).isEqualTo(expected);
        }
        assertThat(admission.decide("tenant-a", Pool.amounts(pod)))
                .as("deciding changes nothing")
                .isEqualTo(decision);
    }

    @Test
    void followsWhatItIsToldAndTakesWhatAJobHasFinishedWith() {
        QuotaAdmission admission = pool("10")
                .tenant("a")
                .quota("0")
                .tenant("job")
                .quota("10")
                .uses("10")
                .observe(seen -> seen.batch(Pool.amounts("10")))
                .plan()
                .admission();
        admission.observe("tenant-job", Pool.amounts("10"), Pool.amounts("7"));
        assertThat(text(admission.decide("tenant-a", Pool.amounts("2")))).isEqualTo("job cpu=7[], a cpu=2[tenant-job]");
        admission.observe("tenant-job", Pool.amounts("7"), Pool.amounts("10"), Pool.amounts("7"));
        assertThat(text(admission.decide("tenant-a", Pool.amounts("2"))))
                .as("a decrease that is not in force yet")
                .isEqualTo("a cpu=2[tenant-job]");
        assertThat(admission.decide("elsewhere", Pool.amounts("2"))).isEqualTo(new Pass());
    }
}
