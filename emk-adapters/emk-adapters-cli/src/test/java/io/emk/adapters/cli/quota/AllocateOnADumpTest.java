package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AllocateOnADumpTest {
    private final Dump cluster = new Dump();

    @Test
    void aDumpAloneIsPlannedAsTheImportedPool() {
        JsonNode plan =
                EmkRun.of("allocate", EmkRun.sample("cluster.yaml"), "-o=json").json();
        assertThat(plan.get("capacity").toString()).isEqualTo("{\"cpu\":\"15\",\"memory\":\"60Gi\"}");
        assertThat(plan.get("tenants").findValuesAsText("id")).containsExactly("reports", "shop", "shop-dev");
        assertThat(plan.at("/tenants/0/quota/cpu").asText()).isEqualTo("10");
        assertThat(plan.at("/tenants/1/used/cpu").asText()).isEqualTo("2");
    }

    @Test
    void aTeamOfThreeNamespacesGetsWhatATeamOfOneDoes() {
        cluster.pool("namespaceSelector: {}, groupBy: team, growth: {cpu: 2}");
        Map.of("a", "many", "b", "many", "c", "many", "d", "one")
                .forEach((name, team) -> cluster.namespace("%s, labels: {team: %s}".formatted(name, team))
                        .job(name + "/work", 50));

        assertThat(cluster.run("allocate", "-o=csv").out().lines().skip(1))
                .map(it -> List.of(it.split(",", -1)))
                .map(it -> it.get(1) + "=" + it.get(4))
                .containsExactly("a b c=9", "d=9");
        assertThat(cluster.run("allocate", "-o=manifests")
                        .out()
                        .lines()
                        .filter(it -> it.matches(" *(namespace|requests.cpu):.*")))
                .map(it -> it.replaceAll(".* |\"", ""))
                .containsExactly("a", "3", "b", "3", "c", "3", "d", "9");
        assertThat(cluster.run("allocate", "--capacity=cpu=4", "-o=json")
                        .json()
                        .at("/capacity/cpu")
                        .asText())
                .isEqualTo("6");
    }

    @Test
    void everyFormatShowsTheEvictions(@TempDir Path dir) throws IOException {
        cluster.pool(
                        "reclaim: Evict, tenants: [{id: owner, namespace: owner, min: {cpu: 8}}, {id: guest, namespace: guest}]")
                .pod("guest/small", 4)
                .pod("guest/large", 12)
                .job("owner/work", 4);

        JsonNode evictions = cluster.run("allocate", "-o=json").json().get("evictions");
        assertThat(evictions.findValuesAsText("claimant")).containsExactly("owner");
        String pod = "guest/" + evictions.at("/0/pod").asText();
        Path report = dir.resolve("plan.html");
        assertThat(cluster.run("allocate", "--report=" + report).out()).containsPattern(pod + " +guest +owner");
        assertThat(Files.readString(report)).contains("Evictions", pod);
        assertThat(cluster.run("allocate", "-o=csv").out()).contains(",evicted", "," + pod);
        assertThat(cluster.run("allocate", "-o=manifests").out())
                .startsWith("# Pod '" + pod + "' is evicted for 'owner'");
        assertThat(cluster.run("allocate", "--reclaim=Hold", "-o=json").json().get("evictions"))
                .isEmpty();
    }
}
