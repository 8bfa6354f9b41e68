package io.emk.adapters.cli.placement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Three nodes, of which {@code a} and {@code b} are in one zone, some running pods, and a pod {@code web} labelled {@code app: x}
 * that at most one node can take. Both {@code emk place} and kube-scheduler are held to these.
 *
 * @param name also that of its namespace, and the start of its nodes' names
 * @param running the spec of a pod labelled {@code app: x}, by node
 */
record NeighbourScene(String name, Map<String, String> running, String spec, String expected) {
    private static final String PLAIN = "containers: [{name: c, image: c}]";
    private static final String HOST = "kubernetes.io/hostname";

    static List<NeighbourScene> all() {
        String spread = PLAIN
                + ", topologySpreadConstraints: [{whenUnsatisfiable: DoNotSchedule, maxSkew: 1, labelSelector: {matchLabels: {app: x}}, topologyKey: %s}]";
        return List.of(
                new NeighbourScene(
                        "port",
                        Map.of("a", port("hostPort: 80"), "b", port("") + ", hostNetwork: true"),
                        port("hostPort: 80"),
                        "c"),
                new NeighbourScene(
                        "port-address",
                        Map.of(
                                "a",
                                port("hostPort: 80"),
                                "b",
                                port("hostPort: 80, hostIP: 127.0.0.2"),
                                "c",
                                port("hostPort: 80, hostIP: 127.0.0.1")),
                        port("hostPort: 80, hostIP: 127.0.0.1"),
                        "b"),
                new NeighbourScene(
                        "port-protocol",
                        Map.of(
                                "a",
                                port("hostPort: 80, protocol: UDP"),
                                "b",
                                port("hostPort: 80"),
                                "c",
                                port("hostPort: 80")),
                        port("hostPort: 80"),
                        "a"),
                new NeighbourScene("repels", Map.of("a", PLAIN), term("podAntiAffinity", "zone"), "c"),
                new NeighbourScene("is-repelled", Map.of("b", term("podAntiAffinity", "zone")), PLAIN, "c"),
                new NeighbourScene(
                        "repels-everywhere", Map.of("a", PLAIN, "c", PLAIN), term("podAntiAffinity", "zone"), ""),
                new NeighbourScene("attracts", Map.of("b", PLAIN), term("podAffinity", HOST), "b"),
                new NeighbourScene("attracts-first", Map.of(), term("podAffinity", "rack"), "c"),
                new NeighbourScene(
                        "attracts-elsewhere",
                        Map.of("b", PLAIN),
                        term("podAffinity", HOST + ", namespaces: [other]"),
                        ""),
                new NeighbourScene("spread", Map.of("a", PLAIN), spread.formatted("zone"), "c"),
                new NeighbourScene("spread-hosts", Map.of("a", PLAIN, "c", PLAIN), spread.formatted(HOST), "b"),
                new NeighbourScene("spread-unlabelled", Map.of("c", PLAIN), spread.formatted("rack"), "c"),
                new NeighbourScene(
                        "spread-empty-selector",
                        Map.of("c", PLAIN),
                        spread.formatted("rack, minDomains: 2").replace("{matchLabels: {app: x}}", "{}"),
                        "c"),
                new NeighbourScene(
                        "spread-too-few", Map.of("a", PLAIN, "c", PLAIN), spread.formatted("zone, minDomains: 3"), ""));
    }

    private static String port(String fields) {
        return "containers: [{name: c, image: c, ports: [{containerPort: 80, %s}]}]".formatted(fields);
    }

    private static String term(String kind, String key) {
        return PLAIN
                + ", affinity: {%s: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: x}}, topologyKey: %s}]}}"
                        .formatted(kind, key);
    }

    String nodes() {
        return nodesOf(name);
    }

    static String nodesOf(String name) {
        String node = """
                ---
                {apiVersion: v1, kind: Node, metadata: {name: %1$s-%2$s, labels: {pool: %1$s, kubernetes.io/hostname: %1$s-%2$s, zone: %3$s}},
                 status: {allocatable: {cpu: 1, memory: 1Gi, pods: 9}, conditions: [{type: Ready, status: "True"}]}}
                """;
        return node.formatted(name, "a", "one")
                + node.formatted(name, "b", "one")
                + node.formatted(name, "c", "two, rack: r");
    }

    /** The pod that waits comes last. */
    String pods() {
        String pod =
                "---\n{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: %s, labels: {app: x}}, spec: {%s, %s}}\n";
        return running.entrySet().stream()
                        .map(it -> pod.formatted(
                                "on-" + it.getKey(), name, "nodeName: " + name + "-" + it.getKey(), it.getValue()))
                        .collect(Collectors.joining())
                + pod.formatted("web", name, "nodeSelector: {pool: " + name + "}", spec);
    }

    Optional<String> expectedNode() {
        return expected.isEmpty() ? Optional.empty() : Optional.of(name + "-" + expected);
    }

    @Override
    public String toString() {
        return name;
    }
}
