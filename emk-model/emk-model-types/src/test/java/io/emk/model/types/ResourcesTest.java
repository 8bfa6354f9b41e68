package io.emk.model.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourcesTest {
    @Test
    void equalityIgnoresSpellingAndOrder() {
        assertThat(Resources.parse("storage=1024Mi, cpu=1000m"))
                .isEqualTo(Resources.parse("cpu=1,disk=1Gi"))
                .hasToString("cpu=1,disk=1Gi");
    }

    @Test
    void arithmeticNeitherOverflowsNorGoesNegative() {
        Resources most = Resources.of("memory", Long.MAX_VALUE);
        assertThat(most.plus(most)).isEqualTo(most);
        assertThat(most.times(3)).isEqualTo(most);
        assertThat(Resources.parse("cpu=1").minus(Resources.parse("cpu=2,memory=1Gi")))
                .hasToString("cpu=0,memory=0");
    }

    @Test
    void whatTheRoomDoesNotNameDoesNotFit() {
        assertThat(Resources.parse("cpu=1,memory=0").fitsIn(Resources.parse("cpu=1")))
                .isTrue();
        assertThat(Resources.parse("cpu=1,memory=1").fitsIn(Resources.parse("cpu=1")))
                .isFalse();
    }

    @Test
    void oneResourceUnderTwoNamesIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Resources.parse("disk=1Gi,storage=2Gi"))
                .withMessageContaining("disk is given twice");
    }

    @ParameterizedTest
    @CsvSource({
        "cpu, requests.cpu",
        "disk, requests.storage",
        "sgx.intel.com/epc, requests.sgx.intel.com/epc",
        "pods, pods",
        "count/jobs.batch, count/jobs.batch"
    })
    void quotaKeysMapBothWays(String resource, String key) {
        assertThat(Resources.quotaKey(resource)).isEqualTo(key);
        assertThat(Resources.canonicalName(key)).isEqualTo(resource);
    }
}
