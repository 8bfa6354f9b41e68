package io.emk.adapters.kubernetes.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.hosts.HostPlan;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pool of one node, lent, that may go at once, beside a fixed node and free hosts. */
class WorkloadReaderTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final String OWNED = "ownerReferences: [{kind: ReplicaSet, controller: true}]";
    private static final String READY = "phase: Running, conditions: [{type: Ready, status: 'True'}]";

    private static HostPlan plan(String nodeMetadata, List<Pod> pods) {
        return new SmallPool()
                .node("fixed", "")
                .lent("lent", nodeMetadata)
                .with("""
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: ns, name: db, generation: 1},
  spec: {selector: {matchLabels: {app: db}}},
  status: {observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1}}""")
                .with("""
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: ns, name: tier, generation: 1},
  spec: {selector: {matchLabels: {tier: back}}, unhealthyPodEvictionPolicy: AlwaysAllow}}""")
                .with(pods)
                .plan();
    }

    private static Pod pod(String name, String metadata, String spec, String status) {
        return YAML.unmarshal(
                "metadata: {namespace: ns, name: %s, %s}\nspec: {%s}\nstatus: {%s}"
                        .formatted(name, metadata, spec, status),
                Pod.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            labels: {}                                                           |                                           | has no controller
            OWNED, annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'} |                                  | not safe to evict
            OWNED                                                                | volumes: [{emptyDir: {}}]                 | local storage
            OWNED                                                                | resourceClaims: [{name: gpu}]             | not known to fit
            OWNED, labels: {app: db}                                             |                                           | disruption budget ns/db
            OWNED                                                                |                                           |
            OWNED                                                                | volumes: [{emptyDir: {medium: Memory}}]   |
            OWNED                                                                | containers: [{ports: [{hostPort: 80}]}]   |
            ownerReferences: [{kind: DaemonSet}]                                 | volumes: [{hostPath: {}}]                 |
            annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'true'} | resourceClaims: [{name: gpu}]            |
            """)
    void aPodKeepsAnIdleNodeOrLetsItGo(String metadata, String spec, String obstacle) {
        Pod pod = pod("p", metadata.replace("OWNED", OWNED), "nodeName: lent, " + (spec == null ? "" : spec), READY);

        HostPlan plan = plan("", List.of(pod));

        if (obstacle == null) {
            assertThat(plan.changes())
                    .extracting(HostPlan.Change::action)
                    .containsExactly(HostPlan.Change.Action.START_DRAIN);
        } else {
            assertThat(plan.changes()).isEmpty();
            assertThat(plan.reasons()).anyMatch(reason -> reason.contains(obstacle));
        }
    }

    @Test
    void aBudgetThatIsMetWithoutAnUnreadyPodDoesNotProtectIt() {
        Pod crashing = pod("p", OWNED + ", labels: {app: db}", "nodeName: lent", "phase: Running");

        assertThat(plan("", List.of(crashing)).changes()).hasSize(1);
    }

    @Test
    void oneBudgetMayCoverSeveralPods() {
        List<Pod> replicas = Stream.of("p", "q")
                .map(name -> pod(name, OWNED + ", labels: {app: db}", "nodeName: lent", READY))
                .toList();

        assertThat(plan("", replicas).reasons()).anyMatch(reason -> reason.contains("disruption budget ns/db"));
    }

    @Test
    void twoBudgetsForbidAnyEvictionOnceThePodHasStarted() {
        String metadata = OWNED + ", labels: {app: db, tier: back}";
        HostPlan crashing = plan("", List.of(pod("p", metadata, "nodeName: lent", "phase: Running")));
        assertThat(crashing.changes()).isEmpty();
        assertThat(crashing.reasons()).anyMatch(reason -> reason.contains("several disruption budgets"));
        assertThat(plan("", List.of(pod("p", metadata, "nodeName: lent", "phase: Pending")))
                        .changes())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1, START_DRAIN", "3, CANCEL_DRAIN"})
    void theDrainOfAnUncordonedNodeStartsAnewOrIsForgotten(int cpus, HostPlan.Change.Action action) {
        String spec = "nodeName: lent, containers: [{resources: {requests: {cpu: %d}}}]".formatted(cpus);

        HostPlan plan = plan(
                "annotations: {emk.io/draining-since: '2026-01-01T00:00:00Z'}", List.of(pod("p", OWNED, spec, READY)));

        assertThat(plan.changes()).extracting(HostPlan.Change::action).containsExactly(action);
    }

    @Test
    void aNodeCanOptOut() {
        HostPlan plan = plan("annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true'}", List.of());

        assertThat(plan.changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Unschedulable, 2", "SchedulingGated, 1"})
    void replicasThatRepelEachOtherGetANodeEach(String reason, int replicas) {
        String metadata = "labels: {app: web}";
        String repels = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                + " [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}";
        List<Pod> pods = List.of(
                pod("a", metadata, "nodeName: fixed, " + repels, READY),
                pod("b", metadata, "nodeName: lent, " + repels, READY),
                pod(
                        "c",
                        metadata,
                        repels,
                        "conditions: [{type: PodScheduled, status: 'False', reason: %s}]".formatted(reason)));

        assertThat(plan("", pods).replicasAfter()).isEqualTo(replicas);
    }
}
