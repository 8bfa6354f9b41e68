package io.emk.adapters.kubernetes.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every pod requests one CPU. Pods are written as letters: r is ready, s starting and t terminating. */
class ContentsTest {
    private static final String TEMPLATE =
            "template: {spec: {containers: [{resources: {requests: {cpu: 1, memory: 1Gi}}}]}}";
    private static final String REFUSED = "conditions: [{reason: FailedCreate, status: 'True'}]";

    private static final Sizing SIZING = new Sizing(
            List.of("cpu", "disk", "memory", "pods"),
            Resources.NONE,
            name -> Resources.parse(name.equals("kata") ? "cpu=250m" : ""));

    @ParameterizedTest(name = "{0}: {1}, {2}, {3}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ReplicaSet  | replicas: 5                                  | replicas: 2                                             | rr | 3 COMING
            ReplicaSet  | replicas: 2                                  | replicas: 1                                             | rt | ``
            ReplicaSet  | replicas: 5                                  | conditions: [{reason: FailedCreate, status: "True"}]    | rr | 3 REFUSED
            StatefulSet | replicas: 5                                  | replicas: 2                                             | rr | 3 DUE
            StatefulSet | replicas: 5                                  | replicas: 2                                             | rs | 3 WAITING
            StatefulSet | replicas: 5, podManagementPolicy: Parallel   | replicas: 2                                             | ss | 3 DUE
            StatefulSet | replicas: 1                                  | replicas: 2                                             | rr | ``
            Job         | parallelism: 4, completions: 10              | active: 1                                               | r  | 3 DUE
            Job         | parallelism: 4, completions: 10              | succeeded: 7, uncountedTerminatedPods: {succeeded: [a]} | `` | 2 DUE
            Job         | parallelism: 4                               | active: 1, succeeded: 1                                 | r  | ``
            Job         | parallelism: 4, completions: 10              | succeeded: 4, failedIndexes: "1,3-5"                    | `` | 2 DUE
            Job         | parallelism: 2                               | active: 0                                               | rr | ``
            Job         | parallelism: 2                               | active: 1                                               | rt | 1 DUE
            Job         | parallelism: 2, podReplacementPolicy: Failed | active: 1                                               | rt | ``
            Job         | parallelism: 2, podFailurePolicy: {}         | active: 1                                               | rt | ``
            Job         | parallelism: 4, suspend: true                | active: 0                                               | `` | ``
            Job         | parallelism: 4, managedBy: example.com/other | active: 0                                               | `` | ``
            Job         | parallelism: 4                               | conditions: [{type: Failed, status: "True"}]            | `` | ``
            """)
    void aWorkloadLacksThePodsThatItsControllerStillWants(
            String kind, String spec, String status, String pods, String lacking) {
        String yaml = "metadata: {name: w, uid: w}, spec: {%s, %s}, status: {%s}".formatted(spec, TEMPLATE, status);
        Workload workload = switch (kind) {
            case "ReplicaSet" -> Workload.of(Yaml.read(ReplicaSet.class, yaml));
            case "StatefulSet" -> Workload.of(Yaml.read(StatefulSet.class, yaml));
            default -> Workload.of(Yaml.read(Job.class, yaml));
        };

        assertThat(describe(new Contents(
                        pods("w", pods), List.of(), Stream.ofNullable(workload).toList(), SIZING)))
                .isEqualTo(lacking);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            at rest                       | true  | '' | 2 | false | rr | ''        | 0 | 0
            the surge is refused          | true  | rr | 1 | true  | '' | 0 REFUSED | 1 | 0
            the surge is starting         | true  | rr | 1 | false | s  | ''        | 0 | 1
            an old pod is leaving         | true  | rt | 2 | true  | r  | 0 REFUSED | 0 | 1
            a pod crashed during it       | true  | r  | 2 | true  | '' | 1 REFUSED | 0 | 0
            Recreate, all leaving         | false | tt | 0 | false | '' | ''        | 0 | 0
            Recreate, one has gone        | false | t  | 0 | false | '' | 1 WAITING | 0 | 0
            Recreate, between old and new | false | '' | 0 | false | '' | 2 COMING  | 0 | 0
            """)
    void aDeploymentOfTwoWantsTwoWhileItIsReplaced(
            String scene,
            boolean rolls,
            String old,
            int newSize,
            boolean refused,
            String fresh,
            String lacking,
            long mustAdd,
            long surgeInUse) {
        List<Workload> workloads = List.of(
                deployment(2, rolls ? "rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}" : "type: Recreate"),
                set("old", 1, old.replace("t", "").length(), ""),
                set("new", 2, newSize, refused ? REFUSED : ""));
        List<SlimPod> pods = Stream.concat(pods("old", old).stream(), pods("new", fresh).stream())
                .toList();

        Contents contents = new Contents(pods, List.of(), workloads, SIZING);

        assertThat(describe(contents)).isEqualTo(lacking);
        assertThat(contents.rolloutPod.get("pods")).isEqualTo(mustAdd);
        assertThat(contents.surgeInUse.get("pods")).isEqualTo(surgeInUse);
    }

    @ParameterizedTest
    @CsvSource({"4,25%,25%,1,0", "3,25%,25%,1,1", "5,25%,0,2,1", "3,2,1,2,0", "3,0,1,0,0", "2,500%,0,2,1", "0,1,0,0,0"})
    void theStrategyGivesTheRoomForARollout(int replicas, String surge, String unavailable, long room, long surgePods) {
        Workload deployment =
                deployment(replicas, "rollingUpdate: {maxSurge: %s, maxUnavailable: %s}".formatted(surge, unavailable));

        Contents contents = new Contents(List.of(), List.of(), List.of(deployment), SIZING);

        assertThat(contents.rolloutRoom.get("cpu")).isEqualTo(1000 * room);
        assertThat(contents.surgePod.get("cpu")).isEqualTo(1000 * surgePods);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            both have gone           | rollingUpdate: {} | ReplicaSetUpdated        | rr   | 2 | 2
            the quota still counts 1 | rollingUpdate: {} | ReplicaSetUpdated        | rr   | 3 | 1
            one is still leaving     | rollingUpdate: {} | ReplicaSetUpdated        | rrt  | 3 | 1
            none was removed         | rollingUpdate: {} | ReplicaSetUpdated        | rrrr | 4 | 0
            the update had finished  | rollingUpdate: {} | NewReplicaSetAvailable   | rr   | 2 | 0
            it has run out of time   | rollingUpdate: {} | ProgressDeadlineExceeded | rr   | 2 | 0
            it is no rolling update  | type: Recreate    | ReplicaSetUpdated        | rr   | 2 | 0
            """)
    void anUpdateOfFourReplacesThePodsThatItRemoved(
            String scene, String strategy, String progress, String old, long used, long replacing) {
        Workload deployment = Workload.of(Yaml.read(
                Deployment.class,
                "metadata: {name: d, uid: d}, spec: {replicas: 4, strategy: {%s}, %s}, status: {conditions: [{reason: %s}]}"
                        .formatted(strategy, TEMPLATE, progress)));
        List<Workload> workloads = List.of(deployment, set("old", 1, 2, ""), set("new", 2, 2, REFUSED));

        Contents contents = new Contents(pods("old", old), List.of(), workloads, SIZING);

        assertThat(contents.replacing(Resources.of("pods", used))
                        .orElse(Resources.NONE)
                        .get("pods"))
                .isEqualTo(replacing);
    }

    /** Such a Deployment has no condition that says whether its update has finished. */
    @ParameterizedTest
    @CsvSource({"0, 2", "2, 0"})
    void aDeploymentWithNoDeadlineIsUpdatingOnlyWhileItHasOldPods(int updated, long replacing) {
        Workload deployment = Workload.of(Yaml.read(
                Deployment.class,
                "metadata: {name: d, uid: d}, spec: {replicas: 4, progressDeadlineSeconds: 2147483647, strategy: {rollingUpdate: {}}, %s}, status: {replicas: 2, updatedReplicas: %d}"
                        .formatted(TEMPLATE, updated)));
        List<Workload> workloads =
                List.of(deployment, set("old", 1, 2 - updated, ""), set("new", 2, 2 + updated, REFUSED));

        Contents contents = new Contents(pods(updated == 0 ? "old" : "new", "rr"), List.of(), workloads, SIZING);

        assertThat(contents.replacing(Resources.of("pods", 2))
                        .orElse(Resources.NONE)
                        .get("pods"))
                .isEqualTo(replacing);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            one has gone         | rr | v1 | 1
            it is stuck on a pod | rs | v1 | 0
            there is no update   | rr | v2 | 0
            """)
    void aStatefulSetOfThreeReplacesAPodOnlyWhileItsUpdateMoves(
            String scene, String pods, String current, long replacing) {
        Workload set = Workload.of(Yaml.read(
                StatefulSet.class,
                "metadata: {name: w, uid: w}, spec: {replicas: 3, %s}, status: {currentRevision: %s, updateRevision: v2}"
                        .formatted(TEMPLATE, current)));

        Contents contents = new Contents(pods("w", pods), List.of(), List.of(set), SIZING);

        assertThat(contents.replacing(Resources.of("pods", 2))
                        .orElse(Resources.NONE)
                        .get("pods"))
                .isEqualTo(replacing);
    }

    @Test
    void theRefusalRevealsAnInjectedSidecar() {
        Workload set = set("new", 1, 2, """
                conditions: [{reason: FailedCreate, status: 'True',
                 message: 'pods "b" is forbidden: exceeded quota: emk, requested: requests.cpu=1100m, used: requests.cpu=3, limited: requests.cpu=1'}]""");

        assertThat(SIZING.podOf(set, null)).isEqualTo(Resources.parse("cpu=1100m,memory=1Gi,pods=1"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a RuntimeClass adds its overhead       | Job         | runtimeClassName: kata, |    | 1250
            a sibling shows an injected sidecar    | Job         |                         | r1 | 1100
            so does one of the present revision    | StatefulSet |                         | r2 | 1100
            one of an earlier revision shows nothing | StatefulSet |                       | r1 | 1000
            """)
    void aBlockedPodIsSizedAsAdmissionWillLeaveIt(
            String name, String kind, String fields, String sibling, long millicores) {
        String yaml =
                "metadata: {name: w, uid: w}, status: {updateRevision: r2}, spec: {replicas: 2, parallelism: 2, %s}"
                        .formatted(TEMPLATE.replace("containers", Objects.toString(fields, "") + " containers"));
        Workload workload = kind.equals("Job")
                ? Workload.of(Yaml.read(Job.class, yaml))
                : Workload.of(Yaml.read(StatefulSet.class, yaml));
        List<SlimPod> pods = Stream.ofNullable(sibling)
                .map(revision -> SlimPod.of(Yaml.read(Pod.class, """
                metadata: {name: p, labels: {controller-revision-hash: %s}, ownerReferences: [{uid: w, controller: true}]},
                spec: {containers: [{resources: {requests: {cpu: 1}}}, {resources: {requests: {cpu: 100m}}}]}""".formatted(revision))))
                .toList();

        Contents contents = new Contents(pods, List.of(), List.of(workload), SIZING);

        assertThat(contents.shortfalls.get(0).each().get("cpu")).isEqualTo(millicores);
    }

    @ParameterizedTest
    @CsvSource({
        "0,'',3",
        "0,data-w-0 data-w-1 data-w-2,0",
        "0,data-w-0 data-w-7 data-other-1,2",
        "5,data-w-0 data-w-7,2"
    })
    void aStatefulSetLacksOnlyTheClaimsThatItHasNeverMade(int firstOrdinal, String existing, long lackingGibibytes) {
        Workload set = Workload.of(Yaml.read(StatefulSet.class, """
                metadata: {name: w, uid: w}, spec: {replicas: 3, ordinals: {start: %d}, %s,
                volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 1Gi}}}}]}""".formatted(firstOrdinal, TEMPLATE)));
        List<SlimClaim> claims = Stream.of(existing.split(" ", -1))
                .map(it -> SlimClaim.of(Yaml.read(
                        PersistentVolumeClaim.class,
                        "metadata: {name: '%s'}, spec: {resources: {requests: {storage: 1Gi}}}".formatted(it))))
                .toList();

        Shortfall pods = new Contents(List.of(), claims, List.of(set), SIZING).shortfalls.get(0);

        assertThat(pods.total().get("disk")).isEqualTo(lackingGibibytes << 30);
        assertThat(pods.asBlocked().stream()
                        .map(BlockedPods::total)
                        .reduce(Resources::plus)
                        .orElseThrow()
                        .get("disk"))
                .isEqualTo(lackingGibibytes << 30);
        assertThat(pods.total().get("cpu")).isEqualTo(3000);
    }

    private static String describe(Contents contents) {
        return contents.shortfalls.stream()
                .map(it -> it.count() + " " + it.state())
                .collect(Collectors.joining(", "));
    }

    private static Workload deployment(int replicas, String strategy) {
        return Workload.of(Yaml.read(
                Deployment.class,
                "metadata: {name: d, uid: d}, spec: {replicas: %d, strategy: {%s}, %s}"
                        .formatted(replicas, strategy, TEMPLATE)));
    }

    private static Workload set(String name, int revision, int replicas, String status) {
        return Workload.of(Yaml.read(ReplicaSet.class, """
                metadata: {name: %s, uid: %1$s, annotations: {deployment.kubernetes.io/revision: '%d'}, ownerReferences: [{uid: d, controller: true}]},
                spec: {replicas: %d, %s}, status: {%s}""".formatted(name, revision, replicas, TEMPLATE, status)));
    }

    private static List<SlimPod> pods(String owner, String letters) {
        return letters.chars()
                .mapToObj(letter -> SlimPod.of(Yaml.read(Pod.class, """
                        metadata: {name: p, ownerReferences: [{uid: %s, controller: true}], deletionTimestamp: %s},
                        spec: {containers: [{resources: {requests: {cpu: 1}}}]}, status: {conditions: [{type: Ready, status: '%s'}]}""".formatted(
                        owner, letter == 't' ? "'2030-01-01T00:00:00Z'" : "null", letter == 'r' ? "True" : "False"))))
                .toList();
    }
}
