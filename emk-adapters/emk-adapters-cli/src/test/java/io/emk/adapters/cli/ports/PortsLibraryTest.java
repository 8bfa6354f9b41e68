package io.emk.adapters.cli.ports;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.files.ports.PortLedgerFile;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.kubernetes.ports.PortLedgerResources;
import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortSettings;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortRange;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.NamespacedKubernetesClient;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@link PortKeeper} with no webhook, on a real API server. The ledger's own writes use the shipped RBAC. */
@Tag("servers")
class PortsLibraryTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = Lab.controlPlane();

    private static KubernetesClient restricted;
    private static Informers informers;

    @BeforeAll
    static void connect() {
        CLUSTER.kubectl("delete", "mutatingwebhookconfiguration", "emk-ports");
        restricted = CLUSTER.connect(CLUSTER.operatorKubeconfig());
        informers = new Informers(restricted);
    }

    @AfterAll
    static void disconnect() {
        informers.close();
    }

    private static void claimAndCreate(PortKeeper keeper, Service service) {
        assertThat(keeper.claim(PortServices.toCreate(service)).outcome()).isEqualTo(Outcome.GRANTED);
        CLUSTER.admin().resource(service).create();
    }

    /** A client whose process, in effect, is killed once it has made so many writes. */
    private static KubernetesClient mortal(AtomicInteger writesLeft) {
        Interceptor death = new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                boolean writes = !request.method().equals("GET")
                        && !request.uri().getPath().endsWith("/events");
                if (writesLeft.addAndGet(writes ? -1 : 0) < 0) {
                    throw new IllegalStateException("killed");
                }
            }
        };
        return new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(CLUSTER.operatorKubeconfig().toFile()))
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("death", death))
                .build();
    }

    @Test
    void aServiceWithNoNamespaceIsRefusedBeforeItIsDeleted() {
        Lab lab = Lab.open(CLUSTER, "unstated");
        lab.create("a", 30099);
        Service bare = lab.service("a", 30099);
        bare.getMetadata().setNamespace(null);
        KubernetesClient inLab =
                CLUSTER.admin().adapt(NamespacedKubernetesClient.class).inNamespace(lab.name());
        PortKeeper keeper = PortKeeper.builder(inLab, informers).build();

        assertThatExceptionOfType(IllegalArgumentException.class)
                .isThrownBy(() -> keeper.delete(bare))
                .withMessageContaining("namespace");
        assertThat(lab.all()).hasSize(1);
    }

    @Test
    void aKeeperKilledBetweenAnyTwoStepsIsMadeGoodByTheNext() {
        PortKeeper survivor = PortKeeper.builder(restricted, informers)
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1)))
                .build();
        AtomicInteger writesLeft = new AtomicInteger();
        try (KubernetesClient client = mortal(writesLeft)) {
            PortKeeper doomed = PortKeeper.builder(client, informers).build();
            int deaths = 0;
            for (; ; deaths++) {
                Lab lab = Lab.open(CLUSTER, "crash-" + deaths);
                int first = 30100 + 2 * deaths;
                int second = first + 1;
                claimAndCreate(survivor, lab.service("a", first));
                claimAndCreate(survivor, lab.service("b", second));
                survivor.repair(lab.name());

                writesLeft.set(deaths);
                try {
                    claimAndCreate(doomed, lab.service("c", first, second));
                    doomed.repair(lab.name());
                    lab.delete("c");
                    doomed.repair(lab.name());
                    doomed.repair(lab.name());
                } catch (RuntimeException e) {
                    assertThat(e).hasStackTraceContaining("killed");
                }

                survivor.repair(lab.name());
                lab.delete("c");
                await().untilAsserted(() -> {
                    survivor.repair(lab.name());
                    assertThat(lab.ledger().claims())
                            .map(claim -> claim.service().name() + " " + claim.state() + " " + claim.port())
                            .containsExactly("a holding " + first, "b holding " + second);
                });
                assertThat(List.of(lab.ports("a"), lab.ports("b"))).containsExactly(List.of(first), List.of(second));
                if (writesLeft.get() >= 0) {
                    break;
                }
            }
            // Intent, two moves and the record of them; then the same on the way back.
            assertThat(deaths).isGreaterThanOrEqualTo(7);
        }
    }

    @Test
    void afterACrashAUsersEditIsToldFromAMoveToTheSamePort() {
        Lab lab = Lab.open(CLUSTER, "same-port");
        PortKeeper survivor = PortKeeper.builder(restricted, informers)
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1)))
                .build();
        claimAndCreate(survivor, lab.service("a", 30200));
        claimAndCreate(survivor, lab.service("b", 30201));
        survivor.repair(lab.name());
        // Enough for the ledger and the move of a.
        try (KubernetesClient client = mortal(new AtomicInteger(2))) {
            PortKeeper doomed = PortKeeper.builder(client, informers).build();
            assertThatThrownBy(() -> claimAndCreate(doomed, lab.service("c", 30200, 30201)))
                    .hasStackTraceContaining("killed");
        }
        assertThat(lab.ports("a")).doesNotContain(30200);
        int target = lab.ledger().holder(30201).orElseThrow().targets().get(0);
        CLUSTER.admin().resource(lab.service("b", target)).update();

        await().untilAsserted(() -> {
            survivor.repair(lab.name());
            assertThat(lab.ledger().claims())
                    .map(claim -> claim.service().name() + " " + claim.state() + " " + claim.port())
                    .containsExactly("a holding 30200", "b holding " + target);
        });
        assertThat(lab.ports("b")).containsExactly(target);
    }

    @Test
    void keepersThatShareOnlyTheClusterLoseNothing() {
        Lab lab = Lab.open(CLUSTER, "replicas");
        List<PortKeeper> keepers = IntStream.range(0, 3)
                .mapToObj(i -> PortKeeper.builder(restricted, informers).build())
                .toList();
        IntStream.range(0, 9)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> claimAndCreate(keepers.get(i % 3), lab.service("s" + i, 31000)),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        keepers.get(0).repair(lab.name());
        lab.assertAllClaim(31000);
        assertThat(lab.all()).hasSize(9);
    }

    @Test
    void aHostCreatesAndDeletesWithItsLedgerInAFile(@TempDir Path folder) {
        Lab lab = Lab.open(CLUSTER, "embedded");
        PortKeeper keeper = PortKeeper.builder(CLUSTER.admin(), informers)
                .store(new PortLedgerFile(folder.resolve("ports.ledger")))
                .settings(PortSettings.builder()
                        .spareRange(new PortRange(32000, 32000))
                        .build())
                .build();
        List<String> messages = new ArrayList<>();
        keeper.create(lab.service("a", 31100), messages::add);
        Service invalid = lab.service("b", 31100);
        invalid.getSpec().getPorts().get(0).setPort(99999);
        assertThatExceptionOfType(KubernetesClientException.class)
                .isThrownBy(() -> keeper.create(invalid, message -> {}));
        assertThat(lab.ports("a")).containsExactly(31100);

        Service b = keeper.create(lab.service("b", 31100), messages::add);
        assertThatExceptionOfType(KubernetesClientException.class)
                .isThrownBy(() -> keeper.create(lab.service("c", 31100), messages::add));
        assertThat(messages).hasSize(2);
        assertThat(messages.get(0)).contains("embedded/a moves from nodePort 31100 to 32000");
        assertThat(messages.get(1)).contains("no free port");
        assertThat(EmkRun.of("ports", folder.resolve("ports.ledger")).out()).contains("waiting  embedded/a");

        keeper.delete(b);
        assertThat(lab.ports("a")).containsExactly(31100);
        assertThat(lab.ledger().claims()).isEmpty();
    }

    @Test
    void aCacheThatLagsMisleadsNoDecision() {
        Lab lab = Lab.open(CLUSTER, "lagging");
        PortKeeper current = PortKeeper.builder(CLUSTER.admin(), informers).build();
        current.create(lab.service("a", 31400), message -> {});
        Service b = current.create(lab.service("b", 31400), message -> {});
        Informers frozen = new Informers(restricted);
        PortKeeper keeper = PortKeeper.builder(CLUSTER.admin(), frozen).build();
        frozen.close();

        keeper.delete(b);
        assertThat(lab.ports("a")).containsExactly(31400);
        keeper.create(lab.service("c", 31400), message -> {});
        Service d = keeper.create(lab.service("d", 31400), message -> {});
        keeper.delete(d);
        lab.assertAllClaim(31400);
        assertThat(lab.ports("c")).containsExactly(31400);
    }

    @Test
    void aPortOnItsWayBackIsKeptFromOtherGroups() {
        Lab lab = Lab.open(CLUSTER, "owners");
        Service rival = Lab.open(CLUSTER, "rivals").service("x", 31200);
        PortKeeper keeper = PortKeeper.builder(restricted, informers).build();
        claimAndCreate(keeper, lab.service("a", 31200));
        keeper.claim(PortServices.toCreate(lab.service("never-created", 31200)));
        await().until(() -> keeper.preview(PortServices.toCreate(rival)).outcome() == Outcome.RESERVED);
        lab.delete("a");
        claimAndCreate(keeper, rival);
    }

    @Test
    void aMoveThatAPolicyForbidsUndoesTheOthers() {
        Lab lab = Lab.open(CLUSTER, "frozen");
        PortKeeper keeper = PortKeeper.builder(restricted, informers).build();
        claimAndCreate(keeper, lab.service("a", 31300));
        claimAndCreate(keeper, lab.service("frozen", 31301));
        CLUSTER.apply("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicy
                metadata: {name: frozen}
                spec:
                  matchConstraints:
                    resourceRules:
                    - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [services], resourceNames: [frozen]}
                  validations: [{expression: "false", message: hands off}]
                ---
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicyBinding
                metadata: {name: frozen}
                spec: {policyName: frozen, validationActions: [Deny]}
                """);
        await().until(() -> CLUSTER.tryKubectl("", "label", "-n", "frozen", "service/frozen", "a=b", "--dry-run=server")
                .err()
                .contains("hands off"));

        assertThat(keeper.claim(PortServices.toCreate(lab.service("c", 31300, 31301))))
                .asString()
                .contains("REFUSED", "frozen/frozen could not be moved", "hands off");
        assertThat(lab.ports("a")).containsExactly(31300);
    }

    @Test
    void theKeptResourcesOpenAndStaleSavesFail() {
        CLUSTER.kubectl("apply", "-f", EmkRun.sample("port-ledgers.yaml").toString());
        PortLedgerResources store = new PortLedgerResources(restricted);
        assertThat(store.loadAll()).containsAll(new PortLedgerFile(EmkRun.sample("ports.ledger")).loadAll());

        PortLedger stale = store.load("class-a");
        assertThat(store.save(stale.withClaims(stale.stack(31001)))).isTrue();
        assertThat(store.save(stale)).isFalse();
        assertThat(store.save(stale.withClaims(List.of()))).isFalse();
        assertThat(store.save(PortLedger.empty("class-a").withClaims(stale.claims())))
                .isFalse();
        assertThat(store.save(store.load("class-a").withClaims(List.of()))).isTrue();
        assertThat(store.save(stale)).isFalse();
        CLUSTER.kubectl("delete", "portledger", "class-b");
    }
}
