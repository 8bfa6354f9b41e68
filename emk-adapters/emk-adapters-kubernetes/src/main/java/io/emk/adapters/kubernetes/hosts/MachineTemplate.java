package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.Selectors;
import io.emk.adapters.kubernetes.internal.Untyped;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code hostSelector} of a Metal3MachineTemplate, which is all that limits Metal3's random pick of a host. */
final class MachineTemplate {
    static final ResourceDefinitionContext KIND =
            Untyped.kind("infrastructure.cluster.x-k8s.io", "v1beta2", "Metal3MachineTemplate");

    private final LabelSelector selector;

    MachineTemplate(GenericKubernetesResource template) {
        Json written = new Untyped(template).get("spec", "template", "spec", "hostSelector");
        selector = new LabelSelector(
                written.get("matchExpressions").elements().stream()
                        .map(MachineTemplate::requirement)
                        .toList(),
                written.get("matchLabels").entries());
    }

    /** Whether new machines take only the hosts that a pool has chosen. */
    boolean isSteeredBy(String pool) {
        return pool.equals(selector.getMatchLabels().get(BareMetalHost.CHOSEN_FOR))
                || selector.getMatchExpressions()
                        .contains(new LabelSelectorRequirement(BareMetalHost.CHOSEN_FOR, "In", List.of(pool)));
    }

    /** Whether a new machine could take the host, once a pool has chosen it. */
    boolean wouldTake(BareMetalHost host, String pool) {
        Map<String, String> labels = new HashMap<>(host.labels());
        labels.put(BareMetalHost.CHOSEN_FOR, pool);
        return Selectors.matches(selector, labels);
    }

    // Metal3 takes the operators of kubectl's -l, in any case.
    private static LabelSelectorRequirement requirement(Json expression) {
        String written = expression.get("operator").text();
        String operator = switch (written.toLowerCase(Locale.ROOT)) {
            case "in", "=", "==" -> "In";
            case "notin", "!=" -> "NotIn";
            case "exists" -> "Exists";
            case "!" -> "DoesNotExist";
            default ->
                throw new IllegalArgumentException(
                        "The template's hostSelector has the operator '%s'. Use in, notin, =, !=, exists or !."
                                .formatted(written));
        };
        List<String> values = expression.get("values").elements().stream()
                .map(value -> value.text())
                .toList();
        return new LabelSelectorRequirement(expression.get("key").text(), operator, values);
    }
}
