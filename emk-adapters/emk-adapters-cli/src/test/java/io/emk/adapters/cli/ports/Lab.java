package io.emk.adapters.cli.ports;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.adapters.kubernetes.ports.PortLedgerResources;
import io.emk.model.types.port.PortLedger;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServicePort;
import java.util.List;
import java.util.Map;

/** A namespace on a test's cluster, in the group of the same name. */
record Lab(ControlPlane cluster, String name) {
    /** Routing by endpoints, of which there are none, keeps the API server from dialling the webhook's cluster IP. */
    static ControlPlane controlPlane(String... apiServerFlags) {
        return new ControlPlane()
                .deploying("ports")
                .withoutControllers()
                .withApiServerFlags("--enable-aggregator-routing=true", String.join(" ", apiServerFlags));
    }

    static Lab open(ControlPlane cluster, String name) {
        cluster.createNamespace(name, Map.of(PortServices.GROUP, name));
        return new Lab(cluster, name);
    }

    Service service(String service, int... nodePorts) {
        ServiceBuilder builder = new ServiceBuilder()
                .withNewMetadata()
                .withNamespace(name)
                .withName(service)
                .endMetadata()
                .withNewSpec()
                .withType("NodePort")
                .endSpec();
        for (int i = 0; i < nodePorts.length; i++) {
            builder.editSpec()
                    .addNewPort()
                    .withName("p" + i)
                    .withPort(80 + i)
                    .withNodePort(nodePorts[i])
                    .endPort()
                    .endSpec();
        }
        return builder.build();
    }

    String yaml(String service, int... nodePorts) {
        return cluster.admin().getKubernetesSerialization().asYaml(service(service, nodePorts));
    }

    Service create(String service, int... nodePorts) {
        return cluster.admin().resource(service(service, nodePorts)).create();
    }

    void delete(String service) {
        cluster.admin().services().inNamespace(name).withName(service).delete();
    }

    Service get(String service) {
        return cluster.admin().services().inNamespace(name).withName(service).require();
    }

    List<Service> all() {
        return cluster.admin().services().inNamespace(name).list().getItems();
    }

    List<Integer> ports(String service) {
        return get(service).getSpec().getPorts().stream()
                .map(ServicePort::getNodePort)
                .toList();
    }

    void awaitPorts(String service, Integer... ports) {
        await().untilAsserted(() -> assertThat(ports(service)).containsExactly(ports));
    }

    PortLedger ledger() {
        return new PortLedgerResources(cluster.admin()).load(name);
    }

    /** Asserts that every Service claims this one port from where it really is, and that one of them has it. */
    void assertAllClaim(int port) {
        List<Service> services = all();
        assertThat(ledger().claims())
                .map(claim -> List.<Object>of(claim.uid().orElse("pending"), claim.port(), claim.currentPort()))
                .containsExactlyInAnyOrderElementsOf(services.stream()
                        .map(it -> List.<Object>of(
                                it.getMetadata().getUid(),
                                port,
                                PortServices.portsOf(it).get(0)))
                        .toList());
        assertThat(services).flatMap(PortServices::portsOf).contains(port);
    }
}
