package io.emk.adapters.kubernetes.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.BlockedPods;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadsTest {
    private static final String TEMPLATE =
            "template: {spec: {containers: [{resources: {requests: {cpu: 1, memory: 1Gi}}}]}}";

    @ParameterizedTest(name = "{0}: {1}, {2}")
    @CsvSource(delimiter = '|', textBlock = """
            ReplicaSet  | replicas: 5                                   | replicas: 2                                                       | 0
            ReplicaSet  | replicas: 5                                   | replicas: 2, conditions: [{reason: FailedCreate, status: "True"}] | 3
            StatefulSet | replicas: 5                                   | replicas: 2, readyReplicas: 2                                     | 3
            StatefulSet | replicas: 5                                   | replicas: 2, readyReplicas: 1                                     | 0
            StatefulSet | replicas: 5, podManagementPolicy: Parallel    | replicas: 2                                                       | 3
            StatefulSet | replicas: 1                                   | replicas: 2, readyReplicas: 2                                     | 0
            Job         | parallelism: 4, completions: 10               | active: 1                                                         | 3
            Job         | parallelism: 4, completions: 10               | succeeded: 7, uncountedTerminatedPods: {succeeded: [a]}           | 2
            Job         | parallelism: 4                                | active: 1, succeeded: 1                                           | 0
            Job         | parallelism: 4, suspend: true                 | active: 0                                                         | 0
            Job         | parallelism: 4, managedBy: example.com/other  | active: 0                                                         | 0
            Job         | parallelism: 4                                | conditions: [{type: Failed, status: "True"}]                      | 0
            """)
    void missingPodsAreThoseThatTheControllerWouldCreateNow(String kind, String spec, String status, int missing) {
        Class<? extends HasMetadata> type = Workloads.KINDS.stream()
                .filter(it -> it.getSimpleName().equals(kind))
                .findFirst()
                .orElseThrow();

        assertThat(Workloads.missingPods(
                        Yaml.read(type, "metadata: {}, spec: {%s}, status: {%s}".formatted(spec, status))))
                .isEqualTo(missing);
    }

    @Test
    void theRefusalRevealsAnInjectedSidecar() {
        ReplicaSet set = Yaml.read(ReplicaSet.class, """
                metadata: {}, spec: {replicas: 2, %s}, status: {replicas: 0, conditions: [{reason: FailedCreate, status: 'True',
                 message: 'pods "b" is forbidden: exceeded quota: emk, requested: requests.cpu=1100m, used: requests.cpu=3, limited: requests.cpu=1'}]}
                """.formatted(TEMPLATE).strip());

        assertThat(Workloads.blocked(set, Resources.NONE).orElseThrow().pods())
                .isEqualTo(new BlockedPods(Resources.parse("cpu=1100m,memory=1Gi,pods=1"), 2));
    }

    @ParameterizedTest
    @CsvSource({"4,25%,1", "5,25%,2", "3,2,2", "3,0,0", "2,500%,2", "0,1,0"})
    void rolloutRoomIsTheSurge(int replicas, String maxSurge, int pods) {
        Deployment deployment = Yaml.read(
                Deployment.class,
                "spec: {replicas: %d, strategy: {rollingUpdate: {maxSurge: %s}}, %s}"
                        .formatted(replicas, maxSurge, TEMPLATE));

        assertThat(Workloads.surge(deployment, Resources.NONE).get("cpu")).isEqualTo(1000L * pods);
    }
}
