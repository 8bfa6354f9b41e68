package io.emk.adapters.kubernetes.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.hosts.HostPlan;
import io.emk.model.types.Resources;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A host is called only for pods that the scheduler will put on it, and goes only if it will put them elsewhere. */
class SchedulingRulesTest {
    private static final String HOST = "kubernetes.io/hostname";
    private static final String SETTLED = "creationTimestamp: '2026-01-05T11:00:00Z'";
    private static final String IN_A = "labels: {zone: a}";
    private static final String IN_B = "labels: {zone: b}";
    private static final String MOUNTS = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]";
    private static final String SCRATCH =
            "volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: local, resources: {requests: {storage: 60Gi}}}}}}]";

    private final SmallPool pool = new SmallPool();

    private static String spread(String key) {
        return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: %s, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]"
                .formatted(key);
    }

    private static String term(String kind, String app, String key) {
        return "affinity: {%s: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}]}}"
                .formatted(kind, key, app);
    }

    private static String port(String address) {
        return "initContainers: [{restartPolicy: Always, ports: [{hostPort: 80, hostIP: %s}]}]".formatted(address);
    }

    private SmallPool volumeAt(String key, String value) {
        return pool.with(
                        "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: ns, name: data}, spec: {volumeName: pv}}")
                .with("""
                        {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv},
                         spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}}}}""".formatted(key, value));
    }

    private SmallPool deviceClaim(String name, String request) {
        return pool.with("{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}}")
                .with("""
                        {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {namespace: ns, name: %s},
                         spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu, %s}}]}}}""".formatted(name, request))
                .pod("train", "", 1, "resourceClaims: [{name: c, resourceClaimName: %s}]".formatted(name));
    }

    private void assertCalls(int hosts) {
        HostPlan plan = pool.plan();
        assertThat(plan.changes())
                .filteredOn(it -> it.action() == HostPlan.Change.Action.CHOOSE_HOST)
                .hasSize(hosts);
        assertThat(plan.unplacedPods()).isEmpty();
    }

    private void assertCallsNone(String reason) {
        HostPlan plan = pool.plan();
        assertThat(plan.changes())
                .extracting(HostPlan.Change::action)
                .doesNotContain(HostPlan.Change.Action.CHOOSE_HOST);
        assertThat(plan.unplacedPods().values())
                .isNotEmpty()
                .allSatisfy(it -> assertThat(it).contains(reason));
    }

    private void assertGoes(boolean goes) {
        HostPlan plan = pool.plan();
        if (goes) {
            assertThat(plan.changes())
                    .extracting(HostPlan.Change::action)
                    .containsExactly(HostPlan.Change.Action.START_DRAIN);
        } else {
            assertThat(plan.changes()).isEmpty();
            assertThat(plan.reasons()).anyMatch(it -> it.contains("fits no other node"));
        }
    }

    @Test
    void aSpreadOverNodesCallsHostsThoughANodeHasRoom() {
        pool.node("roomy", "")
                .node("full", "")
                .pod("other", "full", 4, "")
                .pod("web", "roomy", 1, spread(HOST))
                .waiting(2, "web", 1, spread(HOST));
        assertCalls(2);
    }

    @Test
    void aHostInTheEmptyZoneLetsTheOtherZoneTakeMoreToo() {
        pool.node("roomy", IN_A)
                .node("full", IN_B)
                .pod("other", "full", 4, "")
                .pod("web", "roomy", 1, spread("zone"))
                .waiting(7, "web", 1, spread("zone"));
        pool.hostsIn("b");
        assertCalls(1);
        pool.hostsIn("a");
        assertCallsNone("topology spread on 4");
    }

    @Test
    void aSpreadByALabelThatHostsLackSaysSo() {
        pool.waiting(1, "web", 1, spread("zone"));
        assertCallsNone("no label zone to spread by");
    }

    @Test
    void aPodThatMustJoinAnotherOnAFullNodeGetsNoHost() {
        pool.node("full", IN_A)
                .pod("db", "full", 4, "")
                .waiting(1, "web", 1, term("podAffinity", "db", HOST))
                .hostsIn("a");
        assertCallsNone("pod affinity not met");
    }

    @Test
    void aPodThatMustJoinAnothersZoneGetsAHostThere() {
        pool.node("full", IN_A)
                .node("roomy", IN_B)
                .pod("db", "full", 4, "")
                .waiting(1, "web", 1, term("podAffinity", "db", "zone"))
                .hostsIn("a");
        assertCalls(1);
    }

    @Test
    void aPodSharesAHostWithTheSmallerOneThatItWaitsFor() {
        pool.waiting(1, "web", 3, term("podAffinity", "db", HOST)).waiting(1, "db", 1, "");
        assertCalls(1);
    }

    @Test
    void aRunningPodsAntiAffinityKeepsOthersOff() {
        pool.node("roomy", IN_A)
                .pod("db", "roomy", 1, term("podAntiAffinity", "web", "zone"))
                .waiting(2, "web", 1, "");
        pool.hostsIn("b");
        assertCalls(1);
        pool.hostsIn("a");
        assertCallsNone("pod anti-affinity");
    }

    @ParameterizedTest
    @CsvSource({"0.0.0.0, 2", "127.0.0.2, 1"})
    void podsThatTakeTheSamePortNeedAHostEach(String address, int hosts) {
        pool.waiting(1, "web", 1, port("127.0.0.1")).waiting(1, "api", 1, port(address));
        assertCalls(hosts);
    }

    @Test
    void aNewNodeIsExpectedToGetTheDaemonsThatOthersHave() {
        pool.node("full", "")
                .pod("agent", "full", 4, port("0.0.0.0"))
                .waiting(1, "web", 1, term("podAffinity", "agent", HOST));
        assertCalls(1);
        pool.waiting(1, "api", 1, port("0.0.0.0"));
        assertThat(pool.plan().unplacedPods().values()).containsExactly("it fits no free host: host port taken on 3");
    }

    @Test
    void aVolumeCallsAHostOnlyInItsZone() {
        volumeAt("zone", "b").node("roomy", IN_A).waiting(1, "db", 1, MOUNTS).hostsIn("b");
        assertCalls(1);
        pool.hostsIn("c");
        assertCallsNone("volume out of reach");
    }

    @Test
    void aClaimThatIsMissingOrNotBoundCallsNoHostAndKeepsNone() {
        pool.lent("lent", "").waiting(1, "db", 1, MOUNTS);
        assertCallsNone("no claim ns/data");
        pool.with("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: ns, name: data}}");
        assertCallsNone("claim not bound yet");
        assertGoes(true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"kubernetes.io/no-provisioner", "lvm.example.com"})
    void aHostsOwnStorageCountsAsFarAsItsOwnerStatesIt(String provisioner) {
        pool.with(
                        "{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: lvm.example.com}, spec: {storageCapacity: true}}")
                .with(
                        "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: %s, volumeBindingMode: WaitForFirstConsumer}"
                                .formatted(provisioner))
                .waiting(2, "job", 1, SCRATCH);
        assertCallsNone("no volume to be had");
        pool.hostsState("local.storageclass.storage.k8s.io/requests.storage=100Gi");
        assertCalls(2);
        pool.lent("just-joined", "");
        assertCalls(1);
    }

    @Test
    void aHostsDevicesCountAsFarAsItsOwnerStatesThem() {
        deviceClaim("one", "count: 2");
        deviceClaim("two", "").node("roomy", "");
        assertCallsNone("insufficient deviceclass.resource.kubernetes.io/gpu");
        pool.hostsState("deviceclass.resource.kubernetes.io/gpu=2");
        assertCalls(2);
        pool.lent("just-joined", "");
        assertCalls(1);
    }

    @Test
    void noHostIsCalledOnTheChanceThatItsDevicesMeetASelector() {
        deviceClaim("big", "selectors: [{cel: {expression: 'false'}}]")
                .hostsState("deviceclass.resource.kubernetes.io/gpu=2");
        assertCallsNone("asks for more than a count of a DeviceClass");
    }

    @ParameterizedTest
    @CsvSource({"zone, a, true", "zone, b, false", "kubernetes.io/hostname, lent, false"})
    void anIdleNodeGoesIfItsPodsVolumeCanFollow(String key, String value, boolean goes) {
        volumeAt(key, value)
                .node("fixed", IN_A)
                .lent("lent", value.equals("a") ? IN_A : IN_B)
                .pod("db", "lent", 1, MOUNTS);
        assertGoes(goes);
    }

    @ParameterizedTest
    @CsvSource({"0, true", "1, false"})
    void anIdleNodeStillCountsInASpreadWhileItIsDrained(int onTheOther, boolean goes) {
        pool.node("fixed", "").lent("lent", "").pod("web", "lent", 1, spread(HOST));
        IntStream.range(0, onTheOther).forEach(unused -> pool.pod("web", "fixed", 1, spread(HOST)));
        assertGoes(goes);
    }

    @ParameterizedTest
    @CsvSource({"kubernetes.io/hostname, false", "zone, true"})
    void replicasThatAttractEachOtherCannotLeaveTheirDomainOneByOne(String key, boolean goes) {
        String attracts = term("podAffinity", "web", key);
        pool.node("fixed", IN_A)
                .lent("lent", IN_A)
                .pod("web", "lent", 0, attracts)
                .pod("web", "lent", 1, attracts);
        assertGoes(goes);
    }

    @ParameterizedTest
    @CsvSource({"'', true", "zone, false"})
    void anEphemeralVolumeThatBindsAtOnceCanFollowItsPodUnlessItsDriverHasZones(String topologyKeys, boolean goes) {
        pool.with("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: nfs}")
                .with(
                        "{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: fixed}, spec: {drivers: [{name: nfs, topologyKeys: [%s]}]}}"
                                .formatted(topologyKeys))
                .node("fixed", "")
                .lent("lent", "")
                .pod("job", "lent", 1, SCRATCH);
        assertGoes(goes);
    }

    @ParameterizedTest
    @CsvSource({"'', 0", "40Gi, 40Gi", "40Gi 40Gi, 40Gi", "20Gi 70Gi, 90Gi"})
    void aSettledNodeIsMeasuredByTheVolumesThatItHas(String volumes, String measured) {
        String resource = "local.storageclass.storage.k8s.io/requests.storage";
        pool.hostsState(resource + "=100Gi")
                .lent("lent", SETTLED)
                .with(
                        "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner}")
                .with(
                        "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: ns, name: data}, spec: {storageClassName: local, resources: {requests: {storage: 60Gi}}}}");
        List<String> sizes = volumes.isEmpty() ? List.of() : List.of(volumes.split(" ", -1));
        IntStream.range(0, sizes.size()).forEach(i -> pool.with("""
                {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv%d}, spec: {storageClassName: local, capacity: {storage: %s},
                 nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [lent]}]}]}}}}""".formatted(i, sizes.get(i), HOST)));

        Resources room =
                pool.plan().state().hosts().get("lent").measure().orElseThrow().room();

        assertThat(room.get(resource))
                .isEqualTo(Resources.parse(resource + "=" + measured).get(resource));
    }

    @Test
    void aSettledNodeWhoseDevicesNeverAppearedDoesNotStandInForAnother() {
        deviceClaim("one", "")
                .hostsState("deviceclass.resource.kubernetes.io/gpu=1")
                .lent("lent", SETTLED);
        assertCalls(1);
        pool.with(
                "{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: lent}, spec: {nodeName: lent, devices: [{name: x}]}}");
        assertCalls(0);
    }

    @Test
    void aTrialOfOneIdleNodeLeavesNoTraceForTheNext() {
        String repels = term("podAntiAffinity", "web", HOST);
        pool.node("fixed", "")
                .lent("first", "")
                .lent("second", "")
                .pod("web", "first", 0, repels)
                .pod("stuck", "first", 0, "nodeSelector: {kubernetes.io/hostname: first}")
                .pod("web", "second", 1, repels);

        assertThat(pool.plan().changes()).extracting(HostPlan.Change::subject).containsExactly("second");
    }

    @Test
    void aReclaimedNodeNeedsNoReplacementToKeepASpreadThatEndsWithIt() {
        pool.node("fixed", IN_A)
                .lent("lent", IN_B)
                .pod("web", "fixed", 1, spread("zone"))
                .pod("web", "lent", 1, spread("zone"))
                .hostsIn("b")
                .reclaim("lent");
        assertCalls(0);
        pool.node("full", IN_B).pod("other", "full", 4, "");
        assertCalls(1);
    }
}
