package io.emk.adapters.kubernetes.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Node;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewNodeTaintsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        a joining node has it       | lent                              | false |                            |                | true
        added for maintenance       | lent                              | true  |                            |                | false
        Kubernetes' own             | node.kubernetes.io/disk-pressure  | false |                            |                | false
        an agent is still starting  | node.cilium.io/agent-not-ready    | false |                            |                | false
        marked as one for start-up  | startup-taint.cluster-autoscaler.kubernetes.io/gpu | false |           |                | false
        the node still has it       | lent                              | true  | join: ['lent:NoSchedule']  |                | true
        lifted after start-up       | other                             | true  | join: ['lent:NoSchedule']  |                | false
        the pool has no node now    |                                   | true  | join: ['lent:NoSchedule']  |                | true
        of an earlier configuration |                                   | true  | older: ['lent:NoSchedule'] |                | false
        the spec says otherwise     | lent                              | false |                            | nodeTaints: [] | false
        """)
    void learnsOnlyWhatNodesComeWithAndKeep(
            String name, String key, boolean joined, String seen, String spec, boolean learnt) {
        HostPoolResource pool = Yaml.read(
                HostPoolResource.class,
                "metadata: {name: pool}, spec: {%s}, status: {seenTaints: {%s}, hosts: [%s]}"
                        .formatted(
                                Objects.toString(spec, ""),
                                Objects.toString(seen, ""),
                                joined
                                        ? "{name: h, machine: m, lentSince: '2026-01-01T00:00:00Z', joinedAt: '2026-01-01T00:00:00Z'}"
                                        : ""));
        HostReading reading = readingOf(pool);
        if (key != null) {
            addMachine(reading, "2026-01-01T00:00:00Z", key);
        }

        assertThat(NewNodeTaints.learn(pool, reading)).hasToString(learnt ? "[lent:NoSchedule]" : "[]");
        assertThat(reading.seenTaints()).isEqualTo(learnt ? Map.of("join", List.of("lent:NoSchedule")) : Map.of());
    }

    @ParameterizedTest
    @CsvSource({"2025-12-31T00:00:00Z, []", "2026-01-02T00:00:00Z, [repair:NoSchedule]"})
    void learnsNothingFromAMachineThatIsOlderThanThePool(String created, String learnt) {
        HostPoolResource pool = Yaml.read(
                HostPoolResource.class, "metadata: {name: pool, creationTimestamp: '2026-01-01T00:00:00Z'}, spec: {}");
        HostReading reading = readingOf(pool);
        addMachine(reading, created, "repair");

        assertThat(NewNodeTaints.learn(pool, reading)).hasToString(learnt);
    }

    private static HostReading readingOf(HostPoolResource pool) {
        MachineDeployment deployment = new MachineDeployment(Yaml.read(
                GenericKubernetesResource.class,
                "metadata: {name: workers}, spec: {template: {spec: {bootstrap: {configRef: {name: join}}}}}"));
        return new HostReading(pool, pool.getSpec().settings(), deployment, Instant.EPOCH);
    }

    private static void addMachine(HostReading reading, String created, String taint) {
        reading.machines.put(
                "m",
                new Machine(Yaml.read(
                        GenericKubernetesResource.class,
                        "metadata: {name: m, creationTimestamp: '%s'}, status: {nodeRef: {name: n1}}"
                                .formatted(created))));
        reading.nodes.put(
                "n1",
                Yaml.read(
                        Node.class,
                        "metadata: {name: n1}, spec: {taints: [{key: %s, effect: NoSchedule}]}".formatted(taint)));
    }
}
