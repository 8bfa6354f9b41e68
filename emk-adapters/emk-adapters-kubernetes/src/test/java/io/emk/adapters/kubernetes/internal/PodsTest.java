package io.emk.adapters.kubernetes.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodsTest {
    // <N> is a request of N CPUs.
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            containers add up            | spec: {containers: [{<1>}, {<2>}]}                                                           | 3000
            the largest init container   | spec: {initContainers: [{<5>}, {<4>}], containers: [{<1>}]}                                  | 5000
            a sidecar runs beside        | spec: {initContainers: [{<2>, restartPolicy: Always}], containers: [{<1>}]}                  | 3000
            init after a sidecar         | spec: {initContainers: [{<2>, restartPolicy: Always}, {<4>}], containers: [{<1>}]}           | 6000
            init before a sidecar        | spec: {initContainers: [{<4>}, {<2>, restartPolicy: Always}], containers: [{<1>}]}           | 4000
            overhead is added            | spec: {overhead: {cpu: 250m}, initContainers: [{<2>}], containers: [{<1>}]}                  | 2250
            a limit stands in            | spec: {containers: [{resources: {limits: {cpu: 2}}}]}                                        | 2000
            a request of zero stays      | spec: {containers: [{resources: {limits: {cpu: 8}, requests: {cpu: 0}}}]}                    | 0
            a pod-level request          | spec: {<4>, containers: [{<1>}]}                                                             | 4000
            a pod-level limit            | spec: {resources: {limits: {cpu: 4}}, containers: [{<1>}]}                                   | 1000
            a shrinking container        | spec: {containers: [{name: c, <1>}]}, status: {containerStatuses: [{name: c, <3>}]}          | 3000
            a growing container          | spec: {containers: [{name: c, <9>}]}, status: {containerStatuses: [{name: c, <3>}]}          | 9000
            an infeasible resize         | spec: {containers: [{name: c, <9>}]}, status: {containerStatuses: [{name: c, <3>}], conditions: [{type: PodResizePending, reason: Infeasible}]} | 3000
            a deferred resize            | spec: {containers: [{name: c, <9>}]}, status: {containerStatuses: [{name: c, <3>}], conditions: [{type: PodResizePending, reason: Deferred}]} | 9000
            a pod-level limit alone      | spec: {resources: {limits: {cpu: 4}}, containers: [{}]}                                      | 4000
            a finished pod               | spec: {containers: [{<1>}]}, status: {phase: Succeeded}                                      | 0
            a fraction of a millicore    | spec: {containers: [{<100u>}]}                                                               | 1
            an absurd request            | spec: {containers: [{<8E>}, {<1>}]}                                                          | 9223372036854775807
            """)
    void aRequestIsCountedAsKubernetesDoes(String name, String pod, long millicores) {
        String fields = pod.replaceAll("<(\\w+)>", "resources: {requests: {cpu: '$1'}}");

        assertThat(Pods.request(Yaml.read(Pod.class, fields)).get("cpu")).isEqualTo(millicores);
    }

    @Test
    void aPodLevelLimitComesBeforeALimitRange() {
        PodSpec template = Yaml.read(PodSpec.class, "resources: {limits: {cpu: 4}}, containers: [{}]");

        assertThat(PodShape.of(template).request(Resources.parse("cpu=100m,memory=64Mi")))
                .isEqualTo(Resources.parse("cpu=4,memory=64Mi"));
    }

    @Test
    void ofTwentyThousandResourcesTheUsualOnesAndThoseWithAnAmountAreCounted() {
        Map<String, Quantity> requests =
                new HashMap<>(Map.of("cpu", new Quantity("1"), "nvidia.com/gpu", new Quantity("2")));
        IntStream.range(0, 20_000).forEach(i -> requests.put("a.example/r" + i, new Quantity("0")));
        PodSpec template = Yaml.read(PodSpec.class, "containers: [{resources: {}}]");
        template.getContainers().get(0).getResources().setRequests(requests);

        Resources counted = PodShape.of(template).request(Resources.NONE);

        assertThat(counted.size()).isEqualTo(Amounts.MOST_NAMES);
        assertThat(Resources.parse("cpu=1,nvidia.com/gpu=2").fitsIn(counted)).isTrue();
    }

    @Test
    void aLimitRangeFillsOnlyWhatAContainerLeavesOut() {
        PodSpec template = Yaml.read(PodSpec.class, "containers: [{resources: {limits: {cpu: 2}}}, {}]");

        assertThat(PodShape.of(template).request(Resources.parse("cpu=100m,memory=64Mi")))
                .isEqualTo(Resources.parse("cpu=2100m,memory=128Mi"));
    }
}
