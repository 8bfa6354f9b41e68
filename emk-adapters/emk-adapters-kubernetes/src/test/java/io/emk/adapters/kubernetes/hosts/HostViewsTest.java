package io.emk.adapters.kubernetes.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostViewsTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    private final List<String> warnings = new ArrayList<>();
    private final HostViews views = new HostViews(
            YAML.unmarshal("""
                    metadata: {name: ours}
                    spec:
                      hostSelector: {matchExpressions: [{key: private, operator: DoesNotExist}]}
                      nodeLabels: {lent: "true"}
                    """, HostPoolResource.class),
            new MachineDeployment(generic("""
                    metadata: {name: workers}
                    spec:
                      template:
                        metadata: {labels: {node-role.kubernetes.io/worker: "", team: a}}
                        spec:
                          taints:
                          - {key: lent, effect: NoSchedule, propagation: Always}
                          - {key: warming, effect: NoSchedule, propagation: OnInitialization}
                    """)),
            new MachineTemplate(generic("""
                    spec:
                      template:
                        spec:
                          hostSelector:
                            matchLabels: {emk.io/chosen-for: ours}
                            matchExpressions: [{key: rack, operator: "!=", values: [b]}]
                    """)),
            warnings);

    private static GenericKubernetesResource generic(String yaml) {
        return YAML.unmarshal(yaml, GenericKubernetesResource.class);
    }

    private Optional<Host> view(String metadata, String state, String machine) {
        return views.view(new BareMetalHost(generic("""
                metadata: {name: h, %s}
                status:
                  provisioning: {state: %s}
                  hardware: {cpu: {count: 8, arch: aarch64}, ramMebibytes: 16384, storage: [{sizeBytes: 1000}, {sizeBytes: 9000}]}
                """.formatted(metadata, state))), machine);
    }

    @Test
    void predictsTheNodeFromTheHardwareAndTheTemplates() {
        Host host = view("annotations: {emk.io/resources: 'cpu=6,nvidia.com/gpu=1'}", "available", null)
                .orElseThrow();

        assertThat(host.obstacle()).isEmpty();
        assertThat(host.size())
                .isEqualTo(Resources.parse("cpu=6,memory=16Gi,nvidia.com/gpu=1,pods=110,ephemeral-storage=900"));
        assertThat(host.node().labels())
                .containsOnlyKeys("kubernetes.io/os", "kubernetes.io/arch", "node-role.kubernetes.io/worker", "lent")
                .containsEntry("kubernetes.io/arch", "arm64");
        assertThat(host.node().taints()).hasToString("[lent:NoSchedule]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            labels: {}                                              | inspecting | its state is inspecting
            annotations: {baremetalhost.metal3.io/paused: x}        | available  | baremetalhost.metal3.io/paused
            annotations: {capi.metal3.io/unhealthy: x}              | ready      | capi.metal3.io/unhealthy
            labels: {emk.io/chosen-for: theirs}                     | available  | emk.io/chosen-for=theirs
            labels: {infrastructure.cluster.x-k8s.io/node-reuse: md-other} | available | keeps it for others
            labels: {rack: b}                                       | available  | hostSelector does not match
            labels: {private: x, emk.io/chosen-for: ours}           | available  | no longer selects it
            annotations: {emk.io/lending-hours: Sat}                | available  | no time zone
            annotations: {emk.io/resources: memory=512m}            | available  | 512Mi
            annotations: {emk.io/resources: cpu=0}                  | available  | size is not known
            """)
    void saysWhyAHostCannotBeChosen(String metadata, String state, String obstacle) {
        assertThat(view(metadata, state, null).orElseThrow().obstacle().orElseThrow())
                .contains(obstacle);
    }

    @Test
    void aHostThatMetal3KeepsForThisDeploymentCanBeChosen() {
        String labels = "labels: {infrastructure.cluster.x-k8s.io/node-reuse: md-workers}";
        assertThat(view(labels, "available", null).orElseThrow().obstacle()).isEmpty();
    }

    @Test
    void aHostOutsideTheSelectorCountsOnlyWhileItIsInUse() {
        assertThat(view("labels: {private: x}", "available", null)).isEmpty();
        assertThat(view("labels: {private: x}", "provisioned", "m")).isPresent();
    }

    @Test
    void aSlipInTheHoursWarnsAndStillLetsTheOwnerReclaim() {
        Host host = view("annotations: {emk.io/lending-hours: evenings, emk.io/reclaimed: ''}", "provisioned", "m")
                .orElseThrow();

        assertThat(host.reclaimed()).isTrue();
        assertThat(warnings).singleElement().asString().contains("Host h", "evenings");
    }
}
