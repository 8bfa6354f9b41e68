package io.emk.adapters.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.Outcome;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the Helm chart equal to kustomize. It starts no server, and needs helm and kubectl. */
@Tag("servers")
class ChartTest {
    private static final Path DEPLOY = ControlPlane.PROJECT.resolve("deploy");
    private static final String CHART = DEPLOY.resolve("helm/emk").toString();
    private static final String ALL = "quotas evict isolation grafana placement ports spot hosts";

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "quotas",
                "quotas evict",
                "quotas isolation",
                "quotas grafana",
                "placement",
                "ports",
                "spot",
                "hosts",
                ALL
            })
    void eachSwitchGivesWhatItsComponentDoes(String features) throws IOException {
        Path deploy = dir.toRealPath().relativize(DEPLOY);
        Files.writeString(
                dir.resolve("kustomization.yaml"),
                "resources: [%s]\ncomponents: %s\n"
                        .formatted(
                                deploy.resolve("base"),
                                words(features).map(deploy::resolve).toList()));
        Map<String, JsonNode> expected = objects(run(ControlPlane.binary("kubectl"), "kustomize", dir.toString())
                .orFail()
                .out()
                .replaceAll("(emk-scheduler-config)-\\w+", "$1"));
        // Helm keeps its record in the namespace, which must therefore be there first.
        assertThat(expected.remove("Namespace/emk-system")).isNotNull();

        Map<String, JsonNode> rendered =
                objects(template("emk-system", switches(features)).orFail().out());
        assertThat(rendered.keySet()).isEqualTo(expected.keySet());
        // kustomize writes 1.0 as 1.
        Comparator<JsonNode> byValue = (a, b) ->
                a.isNumber() && b.isNumber() ? a.decimalValue().compareTo(b.decimalValue()) : a.equals(b) ? 0 : 1;
        expected.forEach((name, object) -> assertThat(object.equals(byValue, rendered.get(name)))
                .as("%s%nis rendered as%n%s", object, rendered.get(name))
                .isTrue());
    }

    @Test
    void everyComponentHasASwitch() throws IOException {
        try (Stream<Path> folders = Files.list(DEPLOY)) {
            assertThat(folders.filter(it -> Files.exists(it.resolve("kustomization.yaml")))
                            .map(it -> it.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(words(ALL + " base").toList());
        }
    }

    @Test
    void itPassesStrictLintAndMovesWholeToAnotherNamespace() {
        String everything = switches(ALL)
                + ",monitoring.serviceMonitor=true,monitoring.alerts=true,nodeSelector.a=b,schedulerImage=own:1";
        run("helm", "lint", "--strict", CHART).orFail();
        run("helm", "lint", "--strict", CHART, "--set", everything).orFail();

        String yaml = template("elsewhere", everything).orFail().out();
        Map<String, JsonNode> objects = objects(yaml);
        assertThat(yaml).doesNotContain("emk-system").contains("--namespace=elsewhere", "image: own:1");
        assertThat(objects.get("ServiceMonitor/emk")
                        .at("/spec/endpoints/0/port")
                        .asText())
                .isEqualTo("http");
        assertThat(objects.get("PrometheusRule/emk").findValuesAsText("alert")).contains("EmkNoLeader");
        assertThat(objects.get("Deployment/emk")
                        .at("/spec/template/spec/nodeSelector/a")
                        .asText())
                .isEqualTo("b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            features.quota=true                                          | quota
            replicas=two                                                 | replicas
            features.quotas=false                                        | No feature is on
            features.quotas=false,features.spot=true,features.evict=true | parts of features.quotas
            """)
    void aSlipInTheValuesIsRefused(String values, String message) {
        Outcome outcome = template("emk-system", values);
        assertThat(outcome.exitCode()).isNotZero();
        assertThat(outcome.err().substring(outcome.err().indexOf("Error"))).contains(message);
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.split(" ", -1));
    }

    private static String switches(String features) {
        return words(features)
                .map("features.%s=true"::formatted)
                .collect(Collectors.joining(",", "features.quotas=false,", ""));
    }

    private Outcome template(String namespace, String values) {
        return run("helm", "template", "emk", CHART, "--namespace", namespace, "--set", values);
    }

    private Outcome run(String... command) {
        return Outcome.of(
                List.of(command), Map.of("KUBECONFIG", dir.resolve("none").toString()), "", dir);
    }

    /** Leaves out the two things that may differ: the order of the operator's options, and Helm's mark on the CRDs. */
    private static Map<String, JsonNode> objects(String yaml) {
        Map<String, JsonNode> objects = new TreeMap<>();
        Documents.forEachManifest(
                Input.of("rendered.yaml", yaml.replace("  annotations: {helm.sh/resource-policy: keep}\n", "")),
                manifest -> {
                    JsonNode object = manifest.json();
                    if (object.at("/spec/template/spec/containers/0/args") instanceof ArrayNode args) {
                        List<JsonNode> sorted = args.valueStream()
                                .sorted(Comparator.comparing(JsonNode::asText))
                                .toList();
                        args.removeAll().addAll(sorted);
                    }
                    assertThat(objects.put(
                                    object.get("kind").asText() + "/"
                                            + object.at("/metadata/name").asText(),
                                    object))
                            .isNull();
                });
        return objects;
    }
}
