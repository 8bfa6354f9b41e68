package io.emk.adapters.cli.ports;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.cli.harness.Outcome;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.model.types.port.PortClaim;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code emk operator --enable ports} on a real API server, under the shipped RBAC. */
@Tag("servers")
class PortsOperatorTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = Lab.controlPlane();

    private static OperatorProcess operator;

    @BeforeAll
    static void startOperator() {
        operator = CLUSTER.startOperator(
                "--enable", "ports", "--webhook-url", "https://127.0.0.1:" + ControlPlane.freePort());
    }

    private static Outcome tryApply(String yaml, String flag) {
        return CLUSTER.tryKubectl(yaml, "apply", flag, "-f", "-");
    }

    private static List<String> events(Lab lab) {
        return CLUSTER.admin().v1().events().inNamespace(lab.name()).list().getItems().stream()
                .map((Event event) -> event.getInvolvedObject().getName() + " " + event.getReason())
                .toList();
    }

    /** Each create is sent once, and gives whether it succeeded. */
    private static List<CompletableFuture<Boolean>> twentyCreates(Lab lab, int port) {
        KubernetesClient once = Requests.once(CLUSTER.admin(), Duration.ofMinutes(1));
        return IntStream.range(0, 20)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                                () -> once.resource(lab.service("s" + i, port)).create(),
                                task -> new Thread(task).start())
                        .handle((created, failure) -> failure == null))
                .toList();
    }

    @Test
    void threeClaimInTurnAndAreRestoredInTurn() {
        Lab lab = Lab.open(CLUSTER, "turns");
        assertThat(CLUSTER.apply(lab.yaml("a", 31000)).err()).isEmpty();
        assertThat(CLUSTER.apply(lab.yaml("b", 31000)).err())
                .contains("Warning: Service turns/a moves from nodePort 31000 to "
                        + lab.ports("a").get(0));
        assertThat(tryApply(lab.yaml("c", 31000), "--server-side").orFail().err())
                .contains("turns/b");
        assertThat(lab.ports("c")).containsExactly(31000);
        await().untilAsserted(() -> lab.assertAllClaim(31000));

        JsonNode listed = EmkRun.of("ports", "--kubeconfig", CLUSTER.adminKubeconfig(), "--group=turns", "-o", "json")
                .json();
        assertThat(listed.at("/ports/0/holder/name").asText()).isEqualTo("c");
        assertThat(listed.at("/ports/0/waiting").findValuesAsText("name")).containsExactly("b", "a");

        lab.delete("c");
        lab.awaitPorts("b", 31000);
        lab.delete("b");
        lab.awaitPorts("a", 31000);
        await().untilAsserted(() -> assertThat(events(lab))
                .containsExactlyInAnyOrder("a PortMoved", "b PortMoved", "b PortRestored", "a PortRestored"));

        lab.create("b", 31000);
        lab.create("c", 31000);
        lab.delete("b");
        await().untilAsserted(() -> lab.assertAllClaim(31000));
        assertThat(lab.ports("c")).containsExactly(31000);
        lab.delete("c");
        lab.awaitPorts("a", 31000);

        lab.delete("a");
        await().until(() -> lab.ledger().version().isEmpty());
    }

    @Test
    void twentyConcurrentClaimsEndInOneStack() {
        Lab lab = Lab.open(CLUSTER, "crowd");
        long created = twentyCreates(lab, 31100).stream()
                .filter(CompletableFuture::join)
                .count();
        await().untilAsserted(() -> lab.assertAllClaim(31100));
        assertThat(lab.all()).hasSize((int) created).hasSize(20);

        List<PortClaim> stack = lab.ledger().stack(31100);
        for (int top = 19; top > 0; top--) {
            lab.delete(stack.get(top).service().name());
            await().pollInterval(Duration.ofMillis(20))
                    .until(
                            () -> lab.ledger().holder(31100).orElseThrow().service(),
                            stack.get(top - 1).service()::equals);
        }
    }

    @Test
    void anOperatorKilledAmidClaimsLosesNothingAndFailsOpen() {
        Lab lab = Lab.open(CLUSTER, "killed");
        List<CompletableFuture<Boolean>> creates = twentyCreates(lab, 31200);
        await().pollInterval(Duration.ofMillis(10)).until(() -> lab.all().size() >= 4);
        operator.kill();
        long created = creates.stream().filter(CompletableFuture::join).count();
        Lab.open(CLUSTER, "meanwhile").create("passes", 31201);
        lab.delete(lab.ledger().stack(31200).get(0).service().name());

        operator.start();
        await().untilAsserted(() -> lab.assertAllClaim(31200));
        assertThat(lab.all()).hasSize((int) created - 1);
        await().untilAsserted(() -> new Lab(CLUSTER, "meanwhile").assertAllClaim(31201));
        lab.create("afterwards", 31200);
    }

    @Test
    void automaticPortsAreRecordedInBatches() {
        Lab lab = Lab.open(CLUSTER, "burst");
        long start = System.nanoTime();
        IntStream.range(0, 30).forEach(i -> lab.create("s" + i, 0));
        await().until(() -> lab.ledger().claims().size() == 30);
        String writes = CLUSTER.kubectl("get", "portledger", "burst", "-o=jsonpath={.metadata.generation}");
        assertThat(Long.parseLong(writes))
                .isLessThan(3 + Duration.ofNanos(System.nanoTime() - start).toSeconds());

        lab.create("newcomer", lab.ports("s0").get(0));
        // An automatic port may be one that another test names.
        CLUSTER.admin().services().inNamespace("burst").delete();
        await().until(() -> lab.ledger().claims().isEmpty());
    }

    @Test
    void aFailedCreateIsUndoneWithinThirtySeconds() {
        Lab lab = Lab.open(CLUSTER, "undo");
        lab.create("a", 31300);
        Outcome invalid = tryApply(lab.yaml("b", 31300).replace("port: 80", "port: 99999"), "--validate=false");
        assertThat(invalid.err()).contains("undo/a moves", "99999");
        await().atMost(Duration.ofSeconds(30)).until(() -> lab.ports("a").equals(List.of(31300)));
        await().untilAsserted(() -> lab.assertAllClaim(31300));
    }

    @Test
    void aDryRunMovesNothingAndPredictsSuccess() {
        Lab lab = Lab.open(CLUSTER, "dry");
        Service holder = lab.create("a", 31400);
        assertThat(tryApply(lab.yaml("b", 31400), "--dry-run=server").orFail().err())
                .contains("Dry run: Service dry/a moves");
        assertThat(lab.all()).containsExactly(holder);
        await().untilAsserted(() -> lab.assertAllClaim(31400));
    }

    @Test
    void onlyAnUnpinnedServiceOfTheSameGroupMoves() {
        Lab lab = Lab.open(CLUSTER, "mine");
        Lab rival = Lab.open(CLUSTER, "theirs");
        CLUSTER.createNamespace("outside", Map.of());
        CLUSTER.createNamespace("mine-too", Map.of("emk.io/ports", "mine"));
        Lab outside = new Lab(CLUSTER, "outside");
        Service secret = rival.create("secret", 31500);
        outside.create("secret", 31501);
        lab.create("pinned", 31502);
        CLUSTER.kubectl("annotate", "-n", "mine", "service", "pinned", "emk.io/pinned=true");

        String refused = tryApply(
                        String.join("", lab.yaml("x", 31500), lab.yaml("y", 31501), lab.yaml("z", 31502)),
                        "--validate=false")
                .err();
        assertThat(refused)
                .contains(
                        "31500 is in use outside your group", "31501 is in use outside", "mine/pinned, which is pinned")
                .doesNotContain("secret", "theirs");
        assertThat(tryApply(outside.yaml("x", 31500), "--validate=false").err()).contains("already allocated");
        assertThat(lab.all()).hasSize(1);
        assertThat(rival.all()).containsExactly(secret);

        lab.create("loose", 31503);
        new Lab(CLUSTER, "mine-too").create("mate", 31503);
        assertThat(lab.ports("loose")).doesNotContain(31503);
    }

    @Test
    void aLoadBalancerMovesBothProtocolsButNotItsHealthCheck() {
        Lab lab = Lab.open(CLUSTER, "dns");
        CLUSTER.apply("""
                apiVersion: v1
                kind: Service
                metadata: {name: lb, namespace: dns}
                spec:
                  type: LoadBalancer
                  externalTrafficPolicy: Local
                  healthCheckNodePort: 31609
                  ports:
                  - {name: tcp, port: 53, nodePort: 31600}
                  - {name: udp, port: 53, nodePort: 31600, protocol: UDP}
                  - {name: web, port: 80, nodePort: 31601}
                """);
        assertThat(tryApply(lab.yaml("x", 31600, 31609), "--validate=false").err())
                .contains("health-check port of Service dns/lb");
        assertThat(lab.ports("lb")).containsExactly(31600, 31600, 31601);

        lab.create("b", 31600, 31601);
        List<Integer> parked = lab.ports("lb");
        assertThat(parked.get(0)).isEqualTo(parked.get(1)).isNotEqualTo(parked.get(2));
        lab.delete("b");
        lab.awaitPorts("lb", 31600, 31600, 31601);
    }

    @Test
    void updatesClaimWaitOrWithdraw() {
        Lab lab = Lab.open(CLUSTER, "edits");
        CLUSTER.apply(lab.yaml("a", 31700) + lab.yaml("b", 31701));
        assertThat(CLUSTER.apply(lab.yaml("b", 31700)).err()).contains("edits/a moves");
        List<Integer> parked = lab.ports("a");

        assertThat(CLUSTER.apply(lab.yaml("a", 31700)).err()).contains("edits/a stays on nodePort " + parked.get(0));
        assertThat(lab.ports("a")).isEqualTo(parked);

        CLUSTER.apply(lab.yaml("a", 31702));
        lab.delete("b");
        await().untilAsserted(() -> lab.assertAllClaim(31702));
    }

    @Test
    void aGeneratedNameClaimsAndAFinalizerKeepsThePort() {
        Lab lab = Lab.open(CLUSTER, "final");
        lab.create("a", 31800);
        Service generated = lab.service(null, 31800);
        generated.getMetadata().setGenerateName("job-");
        generated.addFinalizer("example.com/hold");
        String name = CLUSTER.admin().resource(generated).create().getMetadata().getName();
        lab.delete(name);
        await().untilAsserted(() -> lab.assertAllClaim(31800));
        assertThat(lab.ports(name)).containsExactly(31800);

        CLUSTER.kubectl(
                "patch", "-n", "final", "service", name, "--type=merge", "-p={\"metadata\":{\"finalizers\":null}}");
        lab.awaitPorts("a", 31800);
    }

    @Test
    void aLedgerOfALaterFormatIsReportedAndLeftAlone() {
        CLUSTER.apply("""
                apiVersion: emk.io/v1alpha1
                kind: PortLedger
                metadata: {name: later}
                spec: {format: 2, group: later}
                """);
        Lab lab = Lab.open(CLUSTER, "later");
        assertThat(CLUSTER.apply(lab.yaml("a", 31900)).err()).contains("could not check");
        await().untilAsserted(() -> assertThat(CLUSTER.kubectl("get", "portledger", "later", "-o", "yaml"))
                .contains("reason: Damaged", "The format is 2", "generation: 1"));
    }

    @Test
    void theOperatorMayPatchOnlyItsOwnWebhook() {
        String as = "--as=system:serviceaccount:emk-system:emk";
        assertThat(List.of(
                        "patch mutatingwebhookconfigurations/emk-ports",
                        "patch mutatingwebhookconfigurations/other",
                        "create mutatingwebhookconfigurations",
                        "delete services"))
                .map(right -> CLUSTER.tryKubectl("", ("auth can-i -A " + as + " " + right).split(" "))
                        .out()
                        .strip())
                .containsExactly("yes", "no", "no", "no");
    }
}
