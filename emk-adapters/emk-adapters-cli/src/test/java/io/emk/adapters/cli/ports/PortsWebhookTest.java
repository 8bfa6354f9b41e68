package io.emk.adapters.cli.ports;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.operator.ports.PortWebhook;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How the webhook registers itself, and whom it answers. The API server has a client certificate for webhooks. */
@Tag("servers")
class PortsWebhookTest {
    private static final Path CLIENT = Path.of("target", "webhook-client").toAbsolutePath();

    @RegisterExtension
    static final ControlPlane CLUSTER =
            Lab.controlPlane("--admission-control-config-file=" + CLIENT.resolve("admission.yaml"));

    private static Informers informers;
    private static PortKeeper keeper;

    static {
        try {
            Files.createDirectories(CLIENT);
            String newCertificate = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=kube-apiserver"
                    + " -keyout client.key -out client.crt";
            Process openssl = new ProcessBuilder(newCertificate.split(" "))
                    .directory(CLIENT.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            assertThat(openssl.onExit().join().exitValue()).isZero();
            Files.writeString(CLIENT.resolve("kubeconfig"), """
                    apiVersion: v1
                    kind: Config
                    users: [{name: "*", user: {client-certificate: %1$s/client.crt, client-key: %1$s/client.key}}]
                    """.formatted(CLIENT));
            Files.writeString(CLIENT.resolve("admission.yaml"), """
                    apiVersion: apiserver.config.k8s.io/v1
                    kind: AdmissionConfiguration
                    plugins:
                    - name: MutatingAdmissionWebhook
                      configuration:
                        apiVersion: apiserver.config.k8s.io/v1
                        kind: WebhookAdmissionConfiguration
                        kubeConfigFile: %s/kubeconfig
                    """.formatted(CLIENT));
        } catch (IOException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @BeforeAll
    static void connect() {
        deleteConfiguration();
        KubernetesClient restricted = CLUSTER.connect(CLUSTER.operatorKubeconfig());
        informers = new Informers(restricted);
        keeper = PortKeeper.builder(restricted, informers).build();
    }

    @AfterEach
    void tidy() {
        deleteConfiguration();
    }

    @AfterAll
    static void disconnect() {
        informers.close();
    }

    private static void deleteConfiguration() {
        CLUSTER.admin().resources(MutatingWebhookConfiguration.class).delete();
    }

    private static WebhookClientConfig clientConfig() {
        return CLUSTER.admin()
                .resources(MutatingWebhookConfiguration.class)
                .withName("emk-ports")
                .require()
                .getWebhooks()
                .get(0)
                .getClientConfig();
    }

    private static List<X509Certificate> certificates(byte[] pem) throws CertificateException {
        return CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem)).stream()
                .map(X509Certificate.class::cast)
                .toList();
    }

    private static List<X509Certificate> bundle() throws CertificateException {
        return certificates(Base64.getDecoder().decode(clientConfig().getCaBundle()));
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    private static PortWebhook startOutside(PortWebhook.Builder webhook) throws IOException {
        int port = ControlPlane.freePort();
        return webhook.url(URI.create("https://127.0.0.1:" + port)).start(loopback(port));
    }

    /** Posts as a caller that trusts the webhook and has no certificate of its own. */
    private static HttpResponse<String> post(String url, String body) throws Exception {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("webhook", bundle().get(0));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newBuilder().sslContext(tls).build().send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static String review(Service service) {
        return """
                {"request": {"uid": "1", "kind": {"kind": "Service"}, "operation": "CREATE", "namespace": "%s", "object": %s}}
                """.formatted(
                        service.getMetadata().getNamespace(),
                        CLUSTER.admin().getKubernetesSerialization().asJson(service));
    }

    @Test
    void aCallWithoutTheTokenMovesNothing() throws Exception {
        Lab lab = Lab.open(CLUSTER, "token");
        try (PortWebhook webhook = startOutside(PortWebhook.builder(CLUSTER.admin(), keeper))) {
            lab.create("a", 31000);
            String review = review(lab.service("b", 31000));
            for (String path : List.of("/", "/ports/", "/ports/" + "0".repeat(64))) {
                assertThat(post("https://127.0.0.1:" + webhook.port() + path, review)
                                .statusCode())
                        .isEqualTo(404);
            }
            String url = clientConfig().getUrl();
            assertThat(post(url, "not JSON").statusCode()).isEqualTo(400);
            assertThat(post(url, review.replace("\"b\"", "\"Not A Name\"")).body())
                    .contains("\"allowed\":true");
            assertThat(lab.ports("a")).containsExactly(31000);

            await().until(() -> post(url, review).body().contains("token/a moves"));
        }
    }

    @Test
    void aClientCertificateCanBeRequired() throws Exception {
        Lab lab = Lab.open(CLUSTER, "mutual");
        try (PortWebhook webhook = startOutside(PortWebhook.builder(CLUSTER.admin(), keeper)
                .requireClientCertificate(certificates(Files.readAllBytes(CLIENT.resolve("client.crt")))))) {
            lab.create("a", 31100);
            assertThat(clientConfig().getUrl()).contains(":" + webhook.port());
            assertThatIOException().isThrownBy(() -> post(clientConfig().getUrl(), review(lab.service("b", 31100))));
            assertThat(lab.ports("a")).containsExactly(31100);

            // The API server takes a moment to notice a new configuration.
            await().until(() -> lab.create("b", 31100) != null);
            assertThat(lab.ports("a")).doesNotContain(31100);
        }
    }

    @Test
    void replicasInTheClusterShareTheTokenAndTheBundle() throws Exception {
        PortWebhook.Builder replica = PortWebhook.builder(CLUSTER.connect(CLUSTER.operatorKubeconfig()), keeper);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> replica.start(loopback(0)))
                .withMessageContaining("Apply deploy/ports");
        CLUSTER.deploy("ports");
        try (PortWebhook first = replica.start(loopback(0))) {
            String path = clientConfig().getService().getPath();
            try (PortWebhook second = replica.start(loopback(0))) {
                assertThat(second.port()).isNotEqualTo(first.port());
                assertThat(clientConfig().getService().getPath())
                        .isEqualTo(path)
                        .hasSizeGreaterThan(64);
                assertThat(bundle()).hasSize(2);
                // One certificate serves the Services of all the webhooks.
                assertThat(bundle().get(0).getSubjectAlternativeNames())
                        .containsExactly(List.of(2, "*.emk-system.svc"));
            }
            deleteConfiguration();
            CLUSTER.deploy("ports");
            await().untilAsserted(() -> assertThat(clientConfig().getService().getPath())
                    .isNotNull()
                    .isNotEqualTo(path));
        }
    }
}
