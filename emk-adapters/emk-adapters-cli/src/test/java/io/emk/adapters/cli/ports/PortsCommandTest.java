package io.emk.adapters.cli.ports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PortsCommandTest {
    private static final Path FILE = EmkRun.sample("ports.ledger");
    private static final Path RESOURCES = EmkRun.sample("port-ledgers.yaml");

    @Test
    void listsTheHolderAndThenThoseWhoWait() {
        assertThat(EmkRun.of("ports", FILE, "--group", "class-a").out()).isEqualToNormalizingNewlines("""
                 PORT  GROUP    ORDER  STATE    SERVICE        TYPE          NOW ON                 SINCE
                31000  class-a      3  holding  ben/grafana    NodePort       31000  2025-04-15T09:35:40Z
                31000  class-a      2  waiting  ana/wordpress  NodePort       32766  2025-04-15T09:35:40Z
                31000  class-a      1  waiting  ana/nginx      NodePort       32767  2025-04-08T09:31:02Z
                31001  class-a      2  pending  ana/mail       NodePort           -  2025-04-15T09:41:07Z
                31001  class-a      1  holding  ben/dns        LoadBalancer   31001  2025-04-08T10:02:11Z
                """);
    }

    @Test
    void theKeptResourcesHoldTheSameClaimsAsTheKeptFile() {
        JsonNode listed = EmkRun.of("ports", RESOURCES, "-o", "json").json();
        assertThat(listed).isEqualTo(EmkRun.of("ports", FILE, "-o", "json").json());
        assertThat(listed.at("/ports/0/holder/name").asText()).isEqualTo("grafana");
        assertThat(listed.at("/ports/0/waiting/0/nodePort").asInt()).isEqualTo(32766);
        assertThat(listed.at("/ports/2/holder").isNull()).isTrue();
    }

    @Test
    void otherSpellingsOfATimeReadTheSame() throws IOException {
        String edited = Files.readString(RESOURCES).replace("T09:31:02Z", " 18:31:02+0900");
        assertThat(EmkRun.withInput(edited, "ports", "-").out())
                .isEqualTo(EmkRun.of("ports", FILE).out());
    }

    @Test
    void aMisspeltGroupIsNotTakenForAnEmptyLedger() {
        assertThat(EmkRun.of("ports", FILE, "--group", "class-c").err())
                .contains("in group 'class-c'", "class-a, class-b");
    }

    @Test
    void badInputIsRefused() throws IOException {
        EmkRun.of("ports", FILE, "--kubeconfig", "no-such-config").assertRefused("ports.ledger and --kubeconfig");
        EmkRun.of("ports", "no-such.ledger").assertRefused("no-such.ledger");
        EmkRun.withInput(Files.readString(FILE).replace("32766", "3276x"), "ports", "-")
                .assertRefused("line 5", "'3276x'");
        String yaml = Files.readString(RESOURCES);
        EmkRun.withInput(yaml.replace("format: 1", "format: 2"), "ports", "-").assertRefused("The format is 2");
        EmkRun.withInput(yaml.replace("name: mail", "name: null"), "ports", "-").assertRefused("spec.claims[4]");
        EmkRun.withInput(yaml.replace("31010", "31010.5"), "ports", "-").assertRefused("31010.5");
        EmkRun.withInput(yaml.replace("claims:", "claim:"), "ports", "-").assertRefused("claim");
        EmkRun.withInput(yaml.replace("  - port: 31010", "  - 7\n  - port: 31010"), "ports", "-")
                .assertRefused("claims");
        EmkRun.withInput(yaml + "---\n" + yaml, "ports", "-").assertRefused("Group 'class-a' has a second ledger");
        EmkRun.withInput("kind: Service", "ports", "-").assertRefused("Service", "portledgers");
    }
}
