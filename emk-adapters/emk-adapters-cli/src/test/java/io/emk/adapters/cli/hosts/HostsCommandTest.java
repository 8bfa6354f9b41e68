package io.emk.adapters.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.EmkRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostsCommandTest {
    private static EmkRun register(Map<String, String> changes) {
        Map<String, String> options = new LinkedHashMap<>(
                Map.of("--owner", "physics", "--mac", "52-54-00-AB-34-56", "--bmc", "ipmi://192.0.2.7"));
        options.putAll(changes);
        List<String> command = new ArrayList<>(List.of("hosts", "register", "lab-07"));
        options.forEach((option, value) -> command.add(option + "=" + value));
        return EmkRun.of(command.toArray());
    }

    @Test
    void registerPrintsAHostThatRefersToItsSecret() {
        EmkRun run = register(Map.of(
                "--hours", "Mon-Fri 19:00-07:00",
                "--time-zone", "Europe/Berlin",
                "--resources", "nvidia.com/gpu=1",
                "--label", "pool=volunteers"));

        assertThat(run.out()).isEqualTo("""
                ---
                apiVersion: "metal3.io/v1alpha1"
                kind: "BareMetalHost"
                metadata:
                  annotations:
                    emk.io/lending-hours: "Mon-Fri 19:00-07:00"
                    emk.io/owner: "physics"
                    emk.io/resources: "nvidia.com/gpu=1"
                    emk.io/time-zone: "Europe/Berlin"
                  labels:
                    pool: "volunteers"
                  name: "lab-07"
                  namespace: "metal3"
                spec:
                  bmc:
                    address: "ipmi://192.0.2.7"
                    credentialsName: "lab-07-bmc"
                  bootMACAddress: "52:54:00:ab:34:56"
                  online: true
                """);
        assertThat(run.err()).contains("kubectl create secret generic lab-07-bmc -n metal3");
    }

    @ParameterizedTest
    @CsvSource({
        "--mac, 52:54:00, like 52:54:00:12:34:56",
        "--hours, Sat, no time zone",
        "--hours, 9-5, 24-hour times",
        "--time-zone, Mars/Olympus, is unknown",
        "--owner, ' ', Name a person",
        "--namespace, Metal3, lower-case",
        "--label, pool=a b, The label pool",
        "--label, emk.io/chosen-for=x, operator's to set"
    })
    void registerRefusesWhatTheClusterWouldRefuseOrMisread(String option, String value, String cause) {
        register(Map.of(option, value)).assertRefused(cause);
    }

    @ParameterizedTest
    @CsvSource({"--bmc, ipmi://admin:Swordfish!@192.0.2.7", "--bmc-secret, Swordfish!"})
    void registerRefusesAPasswordAndDoesNotRepeatIt(String option, String value) {
        EmkRun run = register(Map.of(option, value));

        run.assertRefused(option, "Secret");
        assertThat(run.err()).doesNotContain("Swordfish");
    }

    @Test
    void registerWarnsOfMemoryWithNoUnit() {
        assertThat(register(Map.of("--resources", "memory=512")).err()).contains("memory as 512 bytes", "512Mi");
        assertThat(register(Map.of("--resources", "cpu=4,memory=8Gi")).err()).doesNotContain("bytes");
    }

    @Test
    void anOptionBeforeTheSubcommandIsNotIgnored() {
        EmkRun.of("hosts", "-n", "lab", "reclaim", "lab-07", "--kubeconfig", "absent")
                .assertRefused("--namespace stands before 'reclaim'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"register", "reclaim", "lend"})
    void eachHelpHasAnExample(String command) {
        assertThat(EmkRun.of("hosts", command, "--help").out()).containsSubsequence("Example:", "emk hosts " + command);
    }
}
