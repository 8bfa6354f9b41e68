package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("servers")
class IsolationTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().deploying("quotas", "isolation");

    private static final Scene SCENE = new Scene(CLUSTER);
    private static final String FENCES = "limitranges,networkpolicies,rolebindings,configmaps";
    private static OperatorProcess operator;

    @BeforeAll
    static void startOperator() {
        operator = CLUSTER.startOperator("--quotas-owner-role", "edit", "--quotas-period", "300ms");
        SCENE.pool("main", "mode: Enforce, capacity: {cpu: 10, memory: 10Gi}");
    }

    @Test
    void eachNamespaceOfATenantFromLabelsIsFenced() {
        Stream.of("blue-dev", "blue-prod").forEach(it -> CLUSTER.createNamespace(it, Map.of("team", "blue")));
        SCENE.pool(
                "teams",
                "mode: Enforce, capacity: {cpu: 4}, namespaceSelector: {matchLabels: {team: blue}}, groupBy: team, tenantDefaults: {isolation: {}}");
        await().until(() -> policy("blue-dev") != null && policy("blue-prod") != null);

        CLUSTER.kubectl("delete", "namespace", "blue-dev");
        await().untilAsserted(() -> assertThat(SCENE.pool("teams").getStatus().tenants)
                .singleElement()
                .satisfies(it -> assertThat(it.namespaces).containsExactly("blue-prod")));
        assertThat(SCENE.admin().namespaces().withName("blue-dev").get()).isNull();
    }

    @Test
    void anIsolatedTenantGetsANamespaceAndFencesThatOutlastEditsButNotTheTenant() throws Exception {
        SCENE.tenant("acme", "main", """
                isolation: {dashboard: true, allowFrom: [ingress], defaultRequests: {cpu: 250m, memory: 64Mi},
                 owners: [{kind: User, name: ada}, {kind: ServiceAccount, name: deployer}]}""");

        SCENE.awaitTenant("acme", "Fenced");
        SCENE.awaitTenant("acme", "Enforced");

        await().until(() -> CLUSTER.tryKubectl("", "run", "bare", "--image=none", "-n", "acme", "--as=ada")
                        .exitCode()
                == 0);
        assertThat(CLUSTER.kubectl("get", "pod", "bare", "-n", "acme", "-o", "jsonpath={..requests.cpu}"))
                .isEqualTo("250m");
        assertThat(CLUSTER.tryKubectl("", "delete", "quota", "emk", "-n", "acme", "--as=ada")
                        .err())
                .contains("forbidden");
        String dashboard = SCENE.admin()
                .configMaps()
                .inNamespace("acme")
                .withName("emk")
                .require()
                .getData()
                .get("emk-acme.json");
        assertThat(SCENE.admin()
                        .getKubernetesSerialization()
                        .unmarshal(dashboard, JsonNode.class)
                        .findValuesAsText("expr"))
                .isNotEmpty()
                .allMatch(query -> query.contains("{tenant_namespace=\"acme\""));
        assertThat(operator.get("/metrics").body()).contains(Scene.lastingMetersIn(dashboard));

        NetworkPolicy declared = policy("acme");
        assertThat(declared.getSpec().getIngress().get(0).getFrom()).hasSize(2);
        CLUSTER.kubectl(
                "patch",
                "networkpolicy",
                "emk",
                "-n",
                "acme",
                "--as=ada",
                "--type=json",
                "-p",
                "[{\"op\":\"add\",\"path\":\"/spec/egress\",\"value\":[{}]}]");
        CLUSTER.kubectl("delete", "limitrange", "emk", "-n", "acme", "--wait=false");
        await().until(() -> policy("acme").getSpec().equals(declared.getSpec())
                && fences("acme").lines().count() == 4);

        SCENE.admin().resource(SCENE.tenant("acme")).delete();
        await().until(() -> fences("acme").isEmpty() && SCENE.quota("acme") == null);
        assertThat(SCENE.pods("acme")).isEqualTo(1);
        assertThat(SCENE.admin().namespaces().withName("acme").require().isMarkedForDeletion())
                .isFalse();
    }

    @Test
    void optingOutTakesTheOwnersAccessAway() {
        SCENE.tenant("brief", "main", "isolation: {networkPolicy: false, owners: [{kind: Group, name: team}]}");
        SCENE.awaitTenant("brief", "Fenced");
        assertThat(fences("brief").lines())
                .containsExactly("limitrange/emk", "rolebinding.rbac.authorization.k8s.io/emk");

        SCENE.tenant("brief", "main", "");

        await().until(() -> fences("brief").isEmpty());
        assertThat(SCENE.quota("brief")).isNotNull();
    }

    @Test
    void theOverlayCanBindNoOtherRole() {
        KubernetesClient emk = CLUSTER.connect(CLUSTER.operatorKubeconfig());
        RoleBinding binding = emk.getKubernetesSerialization().unmarshal("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: emk, namespace: default}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
                subjects: [{kind: User, name: ada}]
                """);

        assertThatThrownBy(() -> emk.resource(binding).serverSideApply()).hasMessageContaining("not currently held");
    }

    private static NetworkPolicy policy(String namespace) {
        return SCENE.admin()
                .network()
                .networkPolicies()
                .inNamespace(namespace)
                .withName("emk")
                .require();
    }

    private static String fences(String namespace) {
        return CLUSTER.kubectl("get", FENCES, "-n", namespace, "--field-selector=metadata.name=emk", "-o", "name");
    }
}
