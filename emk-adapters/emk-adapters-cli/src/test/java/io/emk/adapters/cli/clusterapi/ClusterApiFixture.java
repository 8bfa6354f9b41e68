package io.emk.adapters.cli.clusterapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Installs the real CRDs of Cluster API and Metal3, from the folder in EMK_SHARED. No controller comes with them. */
public final class ClusterApiFixture {
    private ClusterApiFixture() {}

    /** Installs MachineDeployment and Machine, unless they are there already. */
    public static void installClusterApi(KubernetesClient admin) {
        install(admin, "cluster.x-k8s.io", List.of("clusters", "machinedeployments", "machines"));
    }

    /** Installs BareMetalHost and Metal3MachineTemplate, unless they are there already. */
    public static void installMetal3(KubernetesClient admin) {
        install(admin, "metal3.io", List.of("baremetalhosts"));
        install(admin, "infrastructure.cluster.x-k8s.io", List.of("metal3machinetemplates"));
    }

    /** Creates a MachineDeployment, whose Metal3MachineTemplate has the same name, in a namespace that exists. */
    public static void createMachineDeployment(KubernetesClient admin, String namespace, String name, int replicas) {
        String manifest = """
                apiVersion: cluster.x-k8s.io/v1beta2
                kind: MachineDeployment
                metadata: {namespace: %1$s, name: %2$s}
                spec:
                  clusterName: test
                  replicas: %3$d
                  selector: {matchLabels: {cluster.x-k8s.io/deployment-name: %2$s}}
                  template:
                    spec:
                      clusterName: test
                      bootstrap: {dataSecretName: join}
                      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: %2$s}
                """.formatted(namespace, name, replicas);
        admin.genericKubernetesResources(MachineDeployment.KIND)
                .resource(admin.getKubernetesSerialization().unmarshal(manifest, GenericKubernetesResource.class))
                .create();
    }

    private static void install(KubernetesClient admin, String group, List<String> plurals) {
        String shared = System.getenv("EMK_SHARED");
        assertThat(shared).as("EMK_SHARED, the folder that holds data/crds").isNotBlank();
        var definitions = admin.apiextensions().v1().customResourceDefinitions();
        for (String plural : plurals) {
            var definition = definitions.withName(plural + "." + group);
            if (definition.get() == null) {
                try (InputStream file =
                        Files.newInputStream(Path.of(shared, "data", "crds", group + "_" + plural + ".yaml"))) {
                    definitions.load(file).create();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            await().atMost(Duration.ofMinutes(2)).until(() -> isEstablished(definition.get()));
        }
    }

    private static boolean isEstablished(CustomResourceDefinition definition) {
        return definition.getStatus() != null
                && definition.getStatus().getConditions() != null
                && definition.getStatus().getConditions().stream()
                        .anyMatch(condition -> condition.getType().equals("Established")
                                && condition.getStatus().equals("True"));
    }
}
