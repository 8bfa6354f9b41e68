package io.emk.adapters.kubernetes.ports;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.model.types.port.PortService;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PortServicesTest {
    private static final Instant NOW = Instant.parse("2025-04-15T00:00:00Z");

    private static PortService read(String metadata, String spec) {
        String yaml = """
                metadata: {namespace: lab, name: web, uid: u, creationTimestamp: "2025-04-01T00:00:00Z", %s}
                spec: {ports: [{nodePort: 31000}, {nodePort: 31000, protocol: UDP}, {port: 80}], %s}
                """.formatted(metadata, spec);
        return PortServices.read(new KubernetesSerialization().unmarshal(yaml, Service.class), Optional.empty(), NOW);
    }

    @Test
    void onlyPortsThatTheTypeAllocatesCount() {
        String local = ", externalTrafficPolicy: Local, healthCheckNodePort: 31001";
        assertThat(read("", "type: LoadBalancer" + local).allPorts()).containsExactly(31000, 31001);
        assertThat(read("", "type: NodePort" + local).allPorts()).containsExactly(31000);
        assertThat(read("", "type: ClusterIP").allPorts()).isEmpty();
    }

    @Test
    void anyValueButFalsePins() {
        assertThat(read("", "").isPinned()).isFalse();
        assertThat(read("annotations: {emk.io/pinned: 'false'}", "").isPinned()).isFalse();
        assertThat(read("annotations: {emk.io/pinned: 'yes'}", "").isPinned()).isTrue();
        assertThat(read("labels: {emk.io/pinned: 'true'}", "").isPinned()).isTrue();
    }

    @Test
    void activityFallsBackOnCreationAndAnUnreadableTimeIsNow() {
        assertThat(read("", "").lastActive()).isEqualTo("2025-04-01T00:00:00Z");
        assertThat(read("annotations: {emk.io/last-active: '2025-04-08T09:00:00+09:00'}", "")
                        .lastActive())
                .isEqualTo("2025-04-08T00:00:00Z");
        assertThat(read("annotations: {emk.io/last-active: yesterday}", "").lastActive())
                .isEqualTo(NOW);
    }

    @Test
    void everyGroupHasAValidNameOfItsOwn() {
        assertThat(Stream.of("ab", "AB", "a_b", "a.b", "a-b", "a.-b").map(PortLedgerResource::nameOf))
                .startsWith("ab")
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z]([-a-z]*[a-z])?(\\.[0-9a-f][-0-9a-f]+[0-9a-f])?"));
    }
}
