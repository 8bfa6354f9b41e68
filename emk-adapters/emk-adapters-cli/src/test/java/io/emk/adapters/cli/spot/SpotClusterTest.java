package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.Connection;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.clusterapi.ClusterApiFixture;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.spot.SpotScalerStatus;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.emk.adapters.queues.RabbitMq;
import io.emk.adapters.spec.internal.Reference;
import io.emk.model.policy.spot.JobQueue;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real RabbitMQ, a real control plane, and the operator under its shipped rights. No pod or machine really starts. */
@Tag("servers")
class SpotClusterTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().deploying("spot");

    private static final String PRICES = """
            InstanceType,Zone,SpotPrice,OnDemandPrice
            c6g.4xlarge,us-east-1a,0.20,0.544
            c6g.4xlarge,us-east-1b,0.30,0.544
            """;

    private static RabbitBroker broker;
    private static OperatorProcess operator;

    @BeforeAll
    static void start() {
        broker = new RabbitBroker(CLUSTER);
        ClusterApiFixture.installClusterApi(CLUSTER.admin());
        operator = CLUSTER.startOperator(
                "--enable=spot",
                "--prices=" + CLUSTER.write("prices.csv", PRICES),
                "--spot-rabbitmq-url=" + broker.address,
                "--spot-rabbitmq-password-file=" + CLUSTER.write("password", RabbitBroker.PASSWORD + "\n"));
        broker.awaitReady();
    }

    @AfterAll
    static void stop() {
        broker.stop();
    }

    /** Sets up the sample's objects under one name, and returns the sample with a quick cycle. */
    private static String prepare(String name, String queueType) throws IOException {
        CLUSTER.kubectl("create", "namespace", name);
        CLUSTER.kubectl("create", "deployment", "worker", "-n", name, "--image=worker", "--replicas=0");
        List.of("spot-a", "spot-b", "on-demand")
                .forEach(machines -> ClusterApiFixture.createMachineDeployment(CLUSTER.admin(), name, machines, 0));
        broker.declare(name, queueType);
        return Files.readString(EmkRun.sample("spot-scaler.yaml"))
                .replaceAll("meters|jobs|readings", name)
                .replace("mode: Recommend", "mode: Enforce\n  cycle: 1s");
    }

    private static SpotScalerStatus status(String name) {
        return CLUSTER.admin()
                .resources(SpotScalerResource.class)
                .withName(name)
                .get()
                .getStatus();
    }

    private static void awaitCondition(String name, String type, String reason) {
        ControlPlane.await()
                .untilAsserted(() -> assertThat(Optional.ofNullable(status(name))
                                .map(it -> it.conditions)
                                .orElse(List.of()))
                        .anyMatch(it ->
                                it.getType().equals(type) && it.getReason().equals(reason)));
    }

    /** The Deployment's replicas, then those of spot-a, spot-b and on-demand. */
    private static List<Integer> scale(String name) {

        return Stream.concat(
                        Stream.of(CLUSTER.admin()
                                .apps()
                                .deployments()
                                .inNamespace(name)
                                .withName("worker")
                                .get()
                                .getSpec()
                                .getReplicas()),
                        Stream.of("spot-a", "spot-b", "on-demand")
                                .map(it -> MachineDeployment.fetch(CLUSTER.admin(), new Reference(name, it))
                                        .orElseThrow()
                                        .replicas()))
                .toList();
    }

    private static void awaitScale(String name, Integer... expected) {
        ControlPlane.await().untilAsserted(() -> assertThat(scale(name)).containsExactly(expected));
    }

    private static void setMachineStatus(String name, String machines, String status) {
        CLUSTER.kubectl(
                "patch",
                "machinedeployment",
                machines,
                "-n",
                name,
                "--subresource=status",
                "--type=merge",
                "-p",
                "{\"status\": " + status + "}");
    }

    @Test
    void messagesScaleUpAndBackToZero() throws Exception {
        String scaler = prepare("flow", "classic");
        broker.publish("flow", 5, Instant.now().minusSeconds(600));
        CLUSTER.apply(scaler.replace("Enforce", "Recommend"));
        ControlPlane.await().until(() -> status("flow").jobMonitor.backlog() == 5);

        assertThat(status("flow").replicas).isEqualTo(5);
        assertThat(status("flow").jobMonitor.oldestAgeSeconds()).isGreaterThanOrEqualTo(600);
        assertThat(status("flow").jobMonitor.ageEstimated()).isFalse();
        assertThat(scale("flow")).containsOnly(0);

        CLUSTER.apply(scaler);
        awaitScale("flow", 5, 1, 0, 0);
        assertThat(operator.get("/spot/job-monitor").body()).contains("\"flow\":{\"readable\":true,\"backlog\":5");
        assertThat(new ObjectMapper()
                        .readTree(operator.get("/spot/spot-saver").body())
                        .at("/flow/0/price")
                        .asText())
                .isEqualTo("0.2");
        assertThat(operator.get("/metrics").body()).contains("emk_spot_backlog{scaler=\"flow\"} 5.0");

        broker.consume("flow");
        awaitScale("flow", 0, 0, 0, 0);
        assertThat(operator.log() + CLUSTER.kubectl("get", "spotscalers,events", "-o", "yaml"))
                .doesNotContain(RabbitBroker.PASSWORD);
    }

    @Test
    void anInterruptionMovesTheWorkAndIsRememberedAcrossARestart() throws IOException {
        CLUSTER.apply(prepare("lost", "classic"));
        broker.publish("lost", 1, Instant.now());
        awaitScale("lost", 1, 1, 0, 0);
        setMachineStatus("lost", "spot-a", "{\"readyReplicas\": 1}");
        ControlPlane.await()
                .until(() -> status("lost").memory.offerings().get(0).starting().isEmpty());

        setMachineStatus("lost", "spot-a", "{\"readyReplicas\": 0}");
        awaitScale("lost", 1, 0, 1, 0);
        ControlPlane.await().until(() -> status("lost").spotSaver.stream().anyMatch(SpotScalerStatus.Offer::avoided));

        operator.restart();
        Instant restarted = Instant.now();
        ControlPlane.await().until(() -> Instant.parse(status("lost").decidedAt).isAfter(restarted));
        assertThat(status("lost").spotSaver).anyMatch(offer -> offer.zone().equals("us-east-1a") && offer.avoided());
        assertThat(scale("lost")).containsExactly(1, 0, 1, 0);
    }

    @Test
    void theMachinesOfAnOfferingThatIsRemovedGoOnceTheirReplacementsRun() throws IOException {
        String scaler = prepare("dropped", "classic");
        CLUSTER.apply(scaler);
        broker.publish("dropped", 1, Instant.now());
        awaitScale("dropped", 1, 1, 0, 0);
        ControlPlane.await().until(() -> status("dropped").machineDeployments != null);

        CLUSTER.kubectl(
                "patch",
                "spotscaler",
                "dropped",
                "--type=json",
                "-p",
                "[{\"op\": \"remove\", \"path\": \"/spec/spot/0\"}]");
        awaitScale("dropped", 1, 1, 1, 0);
        setMachineStatus("dropped", "spot-b", "{\"readyReplicas\": 1}");

        awaitScale("dropped", 1, 0, 1, 0);
        ControlPlane.await().until(() -> status("dropped").machineDeployments.equals(Map.of("dropped/spot-b", 1)));
    }

    @Test
    void theMachinesOfARemovedOfferingStayWhileTheQueueCannotBeRead() throws IOException {
        CLUSTER.apply(prepare("blind", "classic"));
        broker.publish("blind", 1, Instant.now());
        awaitScale("blind", 1, 1, 0, 0);
        ControlPlane.await().until(() -> status("blind").machineDeployments != null);

        CLUSTER.kubectl("patch", "spotscaler", "blind", "--type=json", "-p", """
                [{"op": "remove", "path": "/spec/spot/0"},
                 {"op": "replace", "path": "/spec/queue/rabbitmq/name", "value": "gone"}]""");

        awaitCondition("blind", "Ready", "QueueUnreadable");
        assertThat(scale("blind")).containsExactly(1, 1, 0, 0);
        assertThat(status("blind").machineDeployments).containsKey("blind/spot-a");
    }

    @Test
    void aJobNearItsDeadlineGoesOnDemandOnceTheRolloutAllows() throws IOException {
        String scaler = prepare("urgent", "classic");
        CLUSTER.kubectl("scale", "machinedeployment", "on-demand", "-n", "urgent", "--replicas=3");
        setMachineStatus("urgent", "on-demand", "{\"replicas\": 3, \"upToDateReplicas\": 1, \"readyReplicas\": 3}");
        broker.publish("urgent", 2, Instant.now().minus(Duration.ofMinutes(176)));
        awaitBacklog("urgent", 2);

        CLUSTER.apply(scaler);
        ControlPlane.await()
                .until(() -> String.valueOf(status("urgent").warnings).contains("stays at 3"));
        assertThat(status("urgent").action).isEqualTo("FallBack");

        setMachineStatus("urgent", "on-demand", "{\"upToDateReplicas\": 3}");
        awaitScale("urgent", 30, 0, 0, 1);
    }

    @Test
    void withoutMachineDeploymentsOnlyReplicasScaleAndALostQueueHoldsThem() throws IOException {
        String scaler = prepare("own", "quorum").replaceAll(" +machineDeployment: .*\n", "");
        broker.publish("own", 1, Instant.now());
        CLUSTER.apply(scaler);
        awaitScale("own", 1, 0, 0, 0);
        ControlPlane.await()
                .until(() -> status("own").jobMonitor.backlog() == 1
                        && status("own").jobMonitor.ageEstimated());

        CLUSTER.apply(scaler.replace("metadata: {name: own}", "metadata: {name: own-twin}"));
        awaitCondition("own-twin", "Ready", "Conflict");
        assertThat(status("own-twin").conditions.get(0).getMessage())
                .contains("own already scales Deployment own/worker");

        CLUSTER.apply(scaler.replace("rabbitmq: {name: own}", "rabbitmq: {name: gone}"));
        awaitCondition("own", "Ready", "QueueUnreadable");
        assertThat(status("own").warnings.get(0)).contains("404");
        assertThat(scale("own")).containsExactly(1, 0, 0, 0);
    }

    @Test
    void aNoticeMovesTheWorkAtOnceAndRemovesThatMachine() throws IOException {
        String scaler =
                prepare("notice", "classic").replace("cycle: 1s", "cycle: 20m").replace("1.5s", "20m");
        Workers workers = new Workers(CLUSTER, "notice");
        workers.addMachines("spot-a", "notice-1", "notice-2");
        workers.start("notice-1", "notice-2");
        broker.publish("notice", 3, Instant.now());
        awaitBacklog("notice", 3);
        CLUSTER.apply(scaler.replace("replicasPerInstance: 30", "replicasPerInstance: 1"));
        awaitCondition("notice", "Ready", "Enforced");
        assertThat(scale("notice")).containsExactly(2, 2, 0, 0);

        CLUSTER.kubectl(
                "taint", "node", "notice-1", "aws-node-termination-handler/rebalance-recommendation:NoSchedule");
        CLUSTER.kubectl("taint", "node", "notice-2", "aws-node-termination-handler/spot-itn:NoSchedule");

        awaitScale("notice", 2, 1, 1, 0);
        assertThat(workers.markedMachines()).containsExactly("notice-2");
        assertThat(workers.graceByNode()).containsExactly(entry("notice-2", 2400L));
    }

    @Test
    void withoutMachineDeploymentsAWorkerWithNoticeIsReplaced() throws IOException {
        String scaler = prepare("gke", "classic").replaceAll(" +machineDeployment: .*\n", "");
        Workers workers = new Workers(CLUSTER, "gke");
        workers.start("gke-1", "gke-2");
        workers.startStranger("gke-1");
        broker.publish("gke", 2, Instant.now());
        awaitBacklog("gke", 2);
        CLUSTER.apply(scaler.replace("cycle: 1s", "cycle: 20m"));
        awaitCondition("gke", "Ready", "Enforced");

        CLUSTER.kubectl("taint", "node", "gke-1", "cloud.google.com/impending-node-termination:NoSchedule");

        ControlPlane.await().untilAsserted(() -> assertThat(workers.pending()).hasSize(1));
        assertThat(workers.graceByNode()).containsExactly(entry("gke-1", 30L));
    }

    @Test
    void idleWorkersAndTheirMachinesGoFirstAndABusyOneGetsTimeToFinish() throws Exception {
        String scaler = prepare("idle", "classic")
                .replace("replicasPerInstance: 30", "replicasPerInstance: 1")
                .replace("1.5s", "5m")
                .replace("cycle: 1s", "cycle: 1s\n  startUp: 0s");
        Workers workers = new Workers(CLUSTER, "idle");
        workers.addMachines("spot-a", "idle-1", "idle-2", "idle-3");
        workers.start("idle-1", "idle-2", "idle-3");
        workers.giveAddress("idle-1", "127.0.0.1");
        broker.publish("idle", 1, Instant.now());
        Connection job = broker.startJob("idle");
        awaitBacklog("idle", 1);
        ControlPlane.await().until(() -> queue("idle").busyWorkers().equals(Set.of("127.0.0.1")));

        CLUSTER.apply(scaler);

        awaitScale("idle", 1, 1, 0, 0);
        ControlPlane.await().untilAsserted(() -> assertThat(workers.pending()).isEmpty());
        assertThat(workers.markedMachines()).containsExactly("idle-2", "idle-3");
        assertThat(workers.graceByNode()).containsOnlyKeys("idle-2", "idle-3");

        CLUSTER.apply(scaler.replace("mode: Enforce", "mode: Enforce\n  hourlyBudget: 0"));
        awaitScale("idle", 0, 0, 0, 0);
        assertThat(workers.graceByNode()).containsEntry("idle-1", 600L);
        job.close();
    }

    @Test
    void aLargeScaleDownStopsNoWorkerTooManyAndCutsNoGraceShort() throws IOException {
        String scaler = prepare("many", "classic")
                .replaceAll(" +machineDeployment: .*\n", "")
                .replace("replicasPerInstance: 30", "replicasPerInstance: 2")
                .replace("1.5s", "5m");
        Workers workers = new Workers(CLUSTER, "many");
        workers.start(Collections.nCopies(40, "many").toArray(String[]::new));
        broker.publish("many", 1, Instant.now());
        awaitBacklog("many", 1);

        CLUSTER.apply(scaler);

        awaitScale("many", 2, 0, 0, 0);
        ControlPlane.await().untilAsserted(() -> assertThat(workers.pods()).hasSize(40));
        assertThat(workers.pods().stream().map(pod -> pod.getMetadata().getDeletionGracePeriodSeconds()))
                .filteredOn(grace -> grace != null)
                .hasSize(38)
                .containsOnly(600L);
    }

    private static JobQueue queue(String name) {
        return new RabbitMq(broker.address, "emk", RabbitBroker.PASSWORD).queue("/", name);
    }

    private static void awaitBacklog(String name, long jobs) {
        ControlPlane.await().until(() -> queue(name).read().backlog() == jobs);
    }

    @Test
    void aWrongPasswordIsAFailureAndNotAnEmptyQueue() {
        assertThatThrownBy(new RabbitMq(broker.address, "emk", "wrong").queue("/", "any")::read)
                .hasMessage("RabbitMQ refused the credentials (401) for the queue 'any' in '/'.");
    }
}
