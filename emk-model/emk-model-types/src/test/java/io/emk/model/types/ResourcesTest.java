package io.emk.model.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    @ValueSource(
            strings = {
                "requests.per.second",
                "requests.cpu",
                "storage",
                "requests.storage",
                "requests.total",
                "requests.nvidia.com/gpu",
                "requests.requests.a/b"
            })
    void whatIsStoredUnderANameIsFoundUnderIt(String name) {
        Resources five = Resources.of(name, 5);

        assertThat(five.get(name)).isEqualTo(5);
        assertThat(five.has(name)).isTrue();
        assertThat(five.getOrDefault(name, 9)).isEqualTo(5);
        assertThat(Resources.NONE.plus(five).plus(five)).isEqualTo(Resources.of(name, 10));
        assertThat(Resources.parse(five.toString())).isEqualTo(five);
    }

    @ParameterizedTest
    @CsvSource({
        "cpu, requests.cpu",
        "disk, requests.storage",
        "sgx.intel.com/epc, requests.sgx.intel.com/epc",
        "pods, pods",
        "hugepages-2Mi, requests.hugepages-2Mi",
        "requests.per.second, requests.per.second",
        "gpu.example.com.deviceclass.resource.k8s.io/devices, gpu.example.com.deviceclass.resource.k8s.io/devices",
        "gold.storageclass.storage.k8s.io/requests.storage, gold.storageclass.storage.k8s.io/requests.storage",
        "count/jobs.batch, count/jobs.batch"
    })
    void quotaKeysMapBothWays(String resource, String key) {
        assertThat(Resources.quotaKey(resource)).isEqualTo(key);
        assertThat(Resources.canonicalName(key)).isEqualTo(resource);
    }
}
