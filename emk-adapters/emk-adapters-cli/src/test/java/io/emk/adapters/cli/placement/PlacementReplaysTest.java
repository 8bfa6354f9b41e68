package io.emk.adapters.cli.placement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.placement.TaskTrace;
import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.replay.internal.placement.EnclaveExperiment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlacementReplaysTest {
    private static final Path NODES = EmkRun.sample("placement/nodes.csv");
    private static final Path TASKS = EmkRun.sample("placement/tasks.csv");

    static Path shared(String file) {
        return Path.of(Objects.requireNonNull(System.getenv("EMK_SHARED"), "Set EMK_SHARED."), "data", file);
    }

    private static Map<String, JsonNode> policies(EmkRun run) {
        Map<String, JsonNode> byName = new HashMap<>();
        run.json()
                .get("policies")
                .forEach(policy -> byName.put(policy.get("name").asText(), policy));
        return byName;
    }

    @Test
    void podsCanBeWrittenAsQuantities(@TempDir Path folder) {
        String pods = "Name;CPU;Memory;GPU\nsmall;0,5;1Gi;0\nhuge;97;1Gi;0\n";
        Path report = folder.resolve("report.html");
        assertThat(policies(EmkRun.withInput(
                        pods, "replay", "placement", "-", "--nodes", NODES, "-o", "json", "--report", report)))
                .containsOnlyKeys("emk-pack", "emk-spread", "least-allocated", "most-allocated")
                .allSatisfy((name, policy) -> assertThat(List.of(policy.get("firstRefusal"), policy.get("refused")))
                        .hasToString("[1, 1]"));
        assertThat(report).content().contains("most-allocated");
    }

    @Test
    void aGpuModelCountsOnlyWhereNodesStateTheirs(@TempDir Path folder) throws IOException {
        String pods = "name,cpu,memory,gpu,gpu_spec\np,1,1Gi,1,V100|A10\n";
        Path other = Files.writeString(folder.resolve("nodes.csv"), "name,cpu,memory,gpu,model\nn,8,8Gi,2,T4\n");

        assertThat(EmkRun.withInput(pods, "replay", "placement", "-", "--nodes", NODES, "-o=json")
                        .json()
                        .findValuesAsText("refused"))
                .containsOnly("0");
        assertThat(EmkRun.withInput(pods, "replay", "placement", "-", "--nodes", other, "-o=json")
                        .json()
                        .findValuesAsText("refused"))
                .containsOnly("1");
    }

    @Test
    void aSavedModelRepeatsTheRunThatTrainedIt(@TempDir Path folder) {
        Path model = folder.resolve("model.json");
        JsonNode trained = EmkRun.of(
                        "replay", "enclaves", TASKS, "--epc-share", "25%", "--save-model", model, "-o", "json")
                .json();
        JsonNode loaded = EmkRun.of("replay", "enclaves", TASKS, "--epc-share", "0.25", "--model", model, "-o", "json")
                .json();
        assertThat(loaded).isEqualTo(trained);
        assertThat(trained.findValuesAsText("name"))
                .containsExactly("round-robin", "round-robin-minimum", "topsis", "dqn");
    }

    @Test
    void aModelNeverReplacesTheTrace(@TempDir Path folder) throws IOException {
        Path trace = Files.copy(TASKS, folder.resolve("tasks.csv"));

        EmkRun.of("replay", "enclaves", trace, "--save-model", trace).assertRefused("--save-model", ".json");

        assertThat(trace).hasSameBinaryContentAs(TASKS);
    }

    @Test
    void theLoadCanBeAPercentage() {
        Path model = EmkRun.sample("placement/model-v1.json");
        JsonNode result = EmkRun.of("replay", "enclaves", TASKS, "--model", model, "--load", "50%", "-o", "json")
                .json();

        assertThat(result.get("load").asDouble()).isEqualTo(0.5);
    }

    @Test
    void refusesBadInput() {
        EmkRun.of("replay", "enclaves", TASKS, "--epc-share", ",").assertRefused("--epc-share names no share");
        EmkRun.of("replay", "enclaves", TASKS, "--epc-share", "25").assertRefused("is 25.0. Use 0 to 1");
        EmkRun.of("replay", "enclaves", TASKS, "--model", NODES).assertRefused("no model file");
        String header = "submit_us,schedule_us,end_us,cpu_request,memory_request\n";
        EmkRun.withInput(header + "0,0,9,4,0.1\n", "replay", "enclaves", "-")
                .assertRefused("line 2", "share of one machine");
        EmkRun.withInput(header, "replay", "enclaves", "-").assertRefused("has 0 tasks");
        EmkRun.withInput("name,cpu,memory\na,1,1Gi\na,1,1Gi\n", "replay", "placement", "-", "--nodes", NODES)
                .assertRefused("line 3", "on line 2 too");
    }

    @Test
    @Tag("shared")
    void packGetsAtLeastAsFarAsMostAllocatedOnTheAlibabaTrace() {
        Map<String, JsonNode> policies = policies(EmkRun.of(
                "replay",
                "placement",
                shared("alibaba/openb_pod_list_default.csv"),
                "--nodes",
                shared("alibaba/openb_node_list_all_node.csv"),
                "-o",
                "json"));
        assertThat(policies.get("emk-pack").get("firstRefusal").asInt())
                .isGreaterThanOrEqualTo(
                        policies.get("most-allocated").get("firstRefusal").asInt());
        assertThat(policies.get("most-allocated").get("firstRefusal").asInt()).isGreaterThan(6800);
    }

    @Test
    @Tag("shared")
    void theNetworkBeatsEachRoundRobinAtItsWeaknessWithEverySeed() {
        EnclaveExperiment experiment = new EnclaveExperiment(
                TaskTrace.read(Input.read(shared("borg/borg2011-task-runs.csv.gz"), warning -> {})));
        for (int seed = 1; seed <= 5; seed++) {
            DqnModel model = experiment.train(seed);
            for (double share : new double[] {0, 0.25, 0.5}) {
                var outcomes = EnclaveExperiment.compare(
                        experiment.heldOut(share, EnclaveExperiment.DEFAULT_LOAD, seed), model);
                assertThat(outcomes.get("dqn").meanDelay())
                        .isLessThan(outcomes.get("round-robin").meanDelay());
                assertThat(outcomes.get("dqn").utility())
                        .isGreaterThan(outcomes.get("round-robin-minimum").utility());
            }
        }
    }
}
