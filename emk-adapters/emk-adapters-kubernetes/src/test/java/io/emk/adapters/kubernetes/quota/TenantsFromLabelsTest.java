package io.emk.adapters.kubernetes.quota;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TenantsFromLabelsTest {
    private static final String BY_TEAM = "namespaceSelector: {matchLabels: {on: 'y'}}, groupBy: team";

    private final List<HasMetadata> objects = new ArrayList<>();

    /** A namespace is {@code name}, then {@code +} if it has the label on, {@code :team}, and {@code @} the name on its quota. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            each alone                     | a+ b+ c                  | | a[a] b[b]
            by team                        | a+:x b+:x c+:y d:x       | | x[a, b] y[c]
            never the system's             | default+ kube-x+:x ops+ a+:x | | x[a]
            a name goes first              | a+:x b+:x                | {id: t, namespaces: [a]} | t[a] x[b]
            then a tenant's selector       | a+:x b:x c+              | {id: t, namespaceSelector: {matchLabels: {team: x}}} | t[a, b] c[c]
            two selectors: present, first  | a:x@u b:x                | {id: t, namespaceSelector: {}}, {id: u, namespaceSelector: {}} | t[b] u[a]
            a label borrows no identity    | a b+:t                   | {id: t, namespace: a} | t[a] team=t[b]
            nor does a name                | x+ a+:x                  | | namespace=x[x] x[a]
            a selector that finds nothing  | tenant-t+                | {id: t, namespaceSelector: {matchLabels: {team: x}}} | t[]NoNamespaces tenant-t[tenant-t]
            unselected, it stays           | a:x@labels/x b+:x        | | x[a, b]NamespaceNotSelected
            all unselected, they stay      | a@labels/a               | | a[a]NamespaceNotSelected
            its team's label gone          | a+@labels/x              | | x[a]NamespaceNotSelected
            moved to another team          | a+:y@labels/x            | | y[a]
            joined a team                  | a+:y@labels/a            | | y[a]
            no escape from a ceiling       | a+:z@t                   | {id: t, namespaceSelector: {matchLabels: {team: x}}} | t[a]NamespaceNotSelected
            nor by a slip in a name        | a+@t                     | {id: t, namespace: aa} | t[aa]NamespaceMissing kept:a
            nor by becoming a parent       | a+@t b                   | {id: t, namespace: a}, {id: c, parent: t, namespace: b} | t[]TenantIsParent c[b] kept:a
            left by a tenant that moved    | a+@t b                   | {id: t, namespace: b} | t[b] a[a]
            left by a deleted tenant       | a+@t b@t                 | | a[a] removed:b
            claimed after it was selected  | a+:x@labels/x            | {id: t, namespace: a} | t[a]
            a conflict in a second name    | a b                      | {id: t, namespaces: [a, b]}, {id: u, namespace: b} | t[a, b]NamespaceConflict u[b]NamespaceConflict
            """)
    void whoHasWhichNamespace(String scene, String namespaces, String tenants, String expected) {
        namespaces(namespaces);
        assertThat(describe(read(pool("p", BY_TEAM + ", tenants: [%s]".formatted(tenants == null ? "" : tenants)))))
                .isEqualTo(expected);
    }

    @Test
    void takingTheSelectorOutLiftsNoLimit() {
        namespaces("a+:x@labels/x");
        assertThat(describe(read(pool("p", "tenants: []")))).isEqualTo("x[a]NamespaceNotSelected");
    }

    @Test
    void aSlipInTheTenantSelectorDoesNotSwapACeilingForTheDefaults() {
        namespaces("a+@t b+:x@u");
        objects.add(Yaml.read(TenantResource.class, "metadata: {name: t}, spec: {namespace: a}"));
        objects.add(Yaml.read(
                TenantResource.class, "metadata: {name: u}, spec: {namespaceSelector: {matchLabels: {team: x}}}"));
        QuotaReading reading = read(pool("p", BY_TEAM + ", tenantSelector: {matchLabels: {typo: a}}"));
        assertThat(describe(reading)).isEqualTo("kept:a kept:b");
        assertThat(reading.leftovers().values()).extracting(Problem::reason).containsOnly("TenantNotSelected");
    }

    @Test
    void aNamespaceThatTwoPoolsSelectIsTheFirstOnesAndHarmsNeither() {
        namespaces("a+:x b:x c+@labels/c d:x@labels/d");
        EmkResource first = pool("p", "namespaceSelector: {matchLabels: {on: 'y'}}");
        EmkResource second = pool("q", "namespaceSelector: {matchLabels: {team: x}}, groupBy: team");
        // The quota of d waits for the second pool to take it over.
        assertThat(describe(read(first))).isEqualTo("a[a] c[c] kept:d");
        assertThat(describe(read(second))).isEqualTo("x[b, d]");
    }

    @Test
    void aTeamEarnsNothingByMakingMoreNamespaces() {
        namespaces("a+:many b+:many c+:many d+:one");
        for (String namespace : List.of("a", "b", "c", "d")) {
            objects.add(Yaml.read(Job.class, """
                    metadata: {name: j, namespace: %s, uid: %1$s},
                    spec: {parallelism: 50, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}}
                    """.formatted(namespace)));
        }
        QuotaReading reading = read(pool("p", BY_TEAM + ", tenantDefaults: {priority: 3}"));
        QuotaPlan plan = new QuotaPlanner(reading.settings()).plan(reading.snapshot(), QuotaState.EMPTY);
        assertThat(plan.tenants())
                .extracting(it -> it.id() + ":" + it.target())
                .containsExactly("many:cpu=6", "one:cpu=6");
        assertThat(plan.tenant("one").tenant().priority()).isEqualTo(3);
        assertThat(reading.pool().nameOnQuota("one")).isEqualTo("labels/one");
    }

    @Test
    void capacityIsTheNodesLessOutsidePodsPlusGrowth() {
        namespaces("a+");
        objects.add(
                Yaml.read(
                        Node.class,
                        "metadata: {name: one}, status: {allocatable: {cpu: 16}, conditions: [{type: Ready, status: 'True'}]}"));
        String pinned =
                "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [%s]}]}]}}}";
        pod("kube-system", 1, "nodeName: one");
        pod("kube-system", 2, pinned.formatted("one"));
        pod("kube-system", 4, pinned.formatted("elsewhere"));
        pod("other", 8, "priority: 0");
        pod("a", 5, "nodeName: one");
        EmkResource pool =
                EmkPoolsTest.pool("p", BY_TEAM + ", growth: {cpu: 100, nvidia.com/gpu: 2}, reserve: {cpu: 0.5}");
        assertThat(read(pool).capacity()).isEqualTo(Resources.parse("cpu=112500m,nvidia.com/gpu=2"));
    }

    @Test
    void aPoolCanGrowFromNoNodes() {
        assertThat(read(EmkPoolsTest.pool("p", "growth: {cpu: 4, memory: 8Gi}")).capacity())
                .isEqualTo(Resources.parse("cpu=4,memory=8Gi"));
    }

    private void pod(String namespace, int cpus, String place) {
        objects.add(Yaml.read(
                Pod.class,
                "metadata: {namespace: %s, name: p%d}, spec: {%s, containers: [{resources: {requests: {cpu: %2$d}}}]}"
                        .formatted(namespace, cpus, place)));
    }

    private void namespaces(String all) {
        for (String each : all.split(" +", -1)) {
            String name = each.replaceFirst("[+:@].*", "");
            String labels = (each.contains("+") ? "on: 'y', " : "")
                    + (each.contains(":") ? "team: '%s'".formatted(each.replaceFirst(".*:(\\w+).*", "$1")) : "");
            objects.add(Yaml.read(Namespace.class, "metadata: {name: %s, labels: {%s}}".formatted(name, labels)));
            if (each.contains("@")) {
                objects.add(Yaml.read(ResourceQuota.class, """
                        spec: {hard: {requests.cpu: 1}},
                        metadata: {name: emk, namespace: %s, resourceVersion: '1', ownerReferences: [{uid: p}],
                          annotations: {emk.io/resources: cpu, emk.io/tenant: %s}}
                        """.formatted(name, each.substring(each.indexOf('@') + 1))));
            }
        }
    }

    private EmkResource pool(String name, String fields) {
        EmkResource pool = EmkPoolsTest.pool(name, "mode: Enforce, capacity: {cpu: 12}, " + fields);
        objects.add(pool);
        return pool;
    }

    private QuotaReading read(EmkResource pool) {
        try (Informers saved = Informers.ofSaved(objects)) {
            return new QuotaSnapshotReader(saved, "ops").read(pool, Instant.EPOCH);
        }
    }

    private static String describe(QuotaReading reading) {
        return Stream.of(
                        reading.members().stream()
                                .map(it -> it.id()
                                        + it.namespaces()
                                        + it.problem().map(Problem::reason).orElse("")),
                        reading.leftovers.kept.stream()
                                .map(it -> "kept:" + it.namespace())
                                .sorted(),
                        reading.leftovers.toRemove.stream().map(it -> "removed:" + it.namespace()))
                .flatMap(it -> it)
                .collect(joining(" "));
    }
}
