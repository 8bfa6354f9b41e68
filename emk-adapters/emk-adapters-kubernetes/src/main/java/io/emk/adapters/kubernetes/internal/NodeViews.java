package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.Taint;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeCondition;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Consumer;

/** Converts fabric8's nodes. It reads its arguments and never changes them. */
public final class NodeViews {
    /** A node's annotation {@code measure.emk.io/NAME} gives its {@linkplain ClusterNode#measure measure} NAME. */
    public static final String MEASURE_PREFIX = "measure.emk.io/";

    private static final Map<String, String> UNITS =
            Map.of(ClusterNode.LATENCY, "ms", ClusterNode.AVAILABILITY, "%", ClusterNode.POWER, "W");

    private NodeViews() {}

    /** Converts a node, and leaves out any measure that cannot be read. */
    public static ClusterNode node(Node node) {
        return node(node, problem -> {});
    }

    /**
     * Converts a node. It is ready unless it has a {@code Ready} condition that is not true.
     *
     * @param problems is told of each measure that cannot be read, and so is left out
     * @throws IllegalArgumentException if a taint is malformed
     */
    public static ClusterNode node(Node node, Consumer<String> problems) {
        ObjectMeta metadata = node.getMetadata();
        ClusterNode.Builder builder = ClusterNode.builder(metadata.getName()).labels(metadata.getLabels());
        if (node.getStatus() != null) {
            var allocatable = node.getStatus().getAllocatable();
            // The API server makes the same substitution.
            builder.allocatable(Amounts.read(
                            allocatable.isEmpty() ? node.getStatus().getCapacity() : allocatable))
                    .ready(node.getStatus().getConditions().stream().noneMatch(NodeViews::deniesReadiness));
        }
        if (node.getSpec() != null) {
            builder.cordoned(Boolean.TRUE.equals(node.getSpec().getUnschedulable()));
            node.getSpec().getTaints().forEach(taint -> builder.taint(taint(taint)));
        }
        metadata.getAnnotations().forEach((key, text) -> {
            if (key.startsWith(MEASURE_PREFIX)) {
                try {
                    String measure = key.substring(MEASURE_PREFIX.length());
                    builder.measure(measure, number(text.strip(), UNITS.getOrDefault(measure, "")));
                } catch (NumberFormatException e) {
                    problems.accept("%s of node '%s' is '%s'. Write a number alone, such as 0.5."
                            .formatted(key, metadata.getName(), text));
                } catch (IllegalArgumentException e) {
                    problems.accept(String.valueOf(e.getMessage()));
                }
            }
        });
        return builder.build();
    }

    private static Taint taint(io.fabric8.kubernetes.api.model.Taint taint) {
        return new Taint(
                requireNonNullElse(taint.getKey(), ""),
                requireNonNullElse(taint.getValue(), ""),
                Taint.Effect.parse(requireNonNullElse(taint.getEffect(), "")));
    }

    private static double number(String text, String unit) {
        String digits = text.endsWith(unit) ? text.substring(0, text.length() - unit.length()) : text;
        return new BigDecimal(digits.strip()).doubleValue();
    }

    private static boolean deniesReadiness(NodeCondition condition) {
        // A bare True in YAML reaches here as "true".
        return "Ready".equals(condition.getType()) && !"True".equalsIgnoreCase(condition.getStatus());
    }
}
