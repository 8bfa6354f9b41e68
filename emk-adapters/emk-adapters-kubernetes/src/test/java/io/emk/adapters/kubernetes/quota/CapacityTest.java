package io.emk.adapters.kubernetes.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Node;
import java.util.List;
import org.junit.jupiter.api.Test;

class CapacityTest {

    @Test
    void onlyReadySchedulableNodesCountButAllNameTheirDevices() {
        List<SlimNode> nodes = List.of(
                node("True", "", "cpu: 1, pods: 110, hugepages-2Mi: 0"),
                node("True", "taints: [{key: gpu, effect: NoSchedule}]", "cpu: 2"),
                node("True", "unschedulable: true", "cpu: 4"),
                node("True", "taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]", "cpu: 8"),
                node("Unknown", "", "cpu: 16, nvidia.com/gpu: 4"));

        assertThat(new NodeCapacity(nodes, Resources.NONE).amounts())
                .isEqualTo(Resources.parse("cpu=3,nvidia.com/gpu=0"));
    }

    @Test
    void withNoUsableNodeQuotasAreLeftAloneAndNotSetToZero() {
        assertThatThrownBy(() -> new NodeCapacity(List.of(node("False", "", "cpu: 1")), Resources.NONE))
                .isInstanceOfSatisfying(
                        UnusableResourceException.class,
                        e -> assertThat(e.problem().reason()).isEqualTo("NoNodes"));
    }

    private static SlimNode node(String ready, String spec, String allocatable) {
        return SlimNode.of(Yaml.read(
                Node.class,
                "metadata: {name: node}, spec: {%s}, status: {allocatable: {%s}, conditions: [{type: Ready, status: '%s'}]}"
                        .formatted(spec, allocatable, ready)));
    }
}
