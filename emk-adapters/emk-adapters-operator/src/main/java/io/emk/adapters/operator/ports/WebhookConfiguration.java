package io.emk.adapters.operator.ports;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfigurationBuilder;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ServiceReference;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.net.URI;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The MutatingWebhookConfiguration {@code emk-ports}, of which only {@code clientConfig} is ever patched. It is also how
 * replicas share: each takes over the token that it finds there, and adds its certificate to the others'.
 */
final class WebhookConfiguration {
    static final String NAME = "emk-ports";

    private static final String NAMES_A_NEW_PORT = """
            (has(object.spec.ports) && object.spec.ports.exists(p, has(p.nodePort) && \
            (oldObject == null || !has(oldObject.spec.ports) || \
            !oldObject.spec.ports.exists(q, has(q.nodePort) && q.nodePort == p.nodePort)))) || \
            (has(object.spec.healthCheckNodePort) && \
            (oldObject == null || !has(oldObject.spec.healthCheckNodePort)))""";
    private static final String IS_NO_MOVE = "!has(request.options.fieldManager) || request.options.fieldManager != '"
            + PortServices.FIELD_MANAGER + "'";
    private static final Pattern SECRET_PATH = Pattern.compile("/ports/[0-9a-f]{64}$");
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----\n");
    private static final int MOST_CERTIFICATES = 8;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final KubernetesClient client;
    private final @Nullable URI url;
    private final String namespace;

    /** With no URL, the API server is sent to the Service {@code emk-ports} in the namespace. */
    WebhookConfiguration(KubernetesClient client, @Nullable URI url, String namespace) {
        this.client = client;
        this.url = url;
        this.namespace = namespace;
    }

    /** Returns the name by which the API server will call. */
    String host() {
        return url == null ? NAME + "." + namespace + ".svc" : url.getHost().replaceAll("[\\[\\]]", "");
    }

    /**
     * Makes the configuration point here and trust the certificate. It writes only if something is amiss.
     *
     * @param serve is given the secret path before the API server can know it
     * @param mayCreate whether to create a missing configuration, which an administrator may have deleted on purpose
     */
    void register(String certificate, Consumer<String> serve, boolean mayCreate) {
        MutatingWebhookConfiguration stored = client.resources(MutatingWebhookConfiguration.class)
                .withName(NAME)
                .get();
        if (stored == null ? !mayCreate : stored.getWebhooks().isEmpty()) {
            throw new IllegalArgumentException(
                    "The MutatingWebhookConfiguration %s is missing or empty. Apply deploy/ports.".formatted(NAME));
        }
        WebhookClientConfig before = stored == null
                ? new WebhookClientConfig()
                : stored.getWebhooks().get(0).getClientConfig();
        String path = secretPath(before);
        serve.accept(path);
        WebhookClientConfig after = new WebhookClientConfig(
                bundle(before, certificate),
                url == null ? new ServiceReference(NAME, namespace, path, 443) : null,
                url == null ? null : "https://" + url.getRawAuthority() + path);
        if (stored == null) {
            client.resource(shipped(after)).create();
        } else if (!after.equals(before)) {
            List<Map<String, Object>> patch = List.of(
                    replace("/metadata/resourceVersion", stored.getMetadata().getResourceVersion()),
                    replace("/webhooks/0/clientConfig", after));
            client.resource(stored)
                    .patch(
                            PatchContext.of(PatchType.JSON),
                            client.getKubernetesSerialization().asJson(patch));
        }
    }

    private static Map<String, Object> replace(String path, Object value) {
        return Map.of("op", "replace", "path", path, "value", value);
    }

    private static String secretPath(WebhookClientConfig config) {
        Matcher found = SECRET_PATH.matcher(Objects.toString(
                config.getService() == null
                        ? config.getUrl()
                        : config.getService().getPath(),
                ""));
        if (found.find()) {
            return found.group();
        }
        byte[] token = new byte[32];
        RANDOM.nextBytes(token);
        return "/ports/" + HexFormat.of().formatHex(token);
    }

    // Newest first. A running replica whose certificate has been pushed out puts it back at its next check.
    private static String bundle(WebhookClientConfig config, String own) {
        String found = new String(Base64.getDecoder().decode(Objects.toString(config.getCaBundle(), "")), US_ASCII);
        String bundle = found.contains(own)
                ? found
                : CERTIFICATE
                        .matcher(own + found)
                        .results()
                        .limit(MOST_CERTIFICATES)
                        .map(MatchResult::group)
                        .collect(joining());
        return Base64.getEncoder().encodeToString(bundle.getBytes(US_ASCII));
    }

    /** Returns what deploy/ports/webhook.yaml holds; a test keeps the two the same. */
    static MutatingWebhookConfiguration shipped(WebhookClientConfig clientConfig) {
        return new MutatingWebhookConfigurationBuilder()
                .withNewMetadata()
                .withName(NAME)
                .endMetadata()
                .addNewWebhook()
                .withName("ports.emk.io")
                .withAdmissionReviewVersions("v1")
                .withClientConfig(clientConfig)
                .withFailurePolicy("Ignore")
                .withSideEffects("NoneOnDryRun")
                .withTimeoutSeconds(25)
                .withNewNamespaceSelector()
                .addNewMatchExpression()
                .withKey(PortServices.GROUP)
                .withOperator("Exists")
                .endMatchExpression()
                .endNamespaceSelector()
                .addNewRule()
                .withApiGroups("")
                .withApiVersions("v1")
                .withOperations("CREATE", "UPDATE")
                .withResources("services")
                .endRule()
                .addNewMatchCondition(NAMES_A_NEW_PORT, "names-a-new-port")
                .addNewMatchCondition(IS_NO_MOVE, "is-no-move")
                .endWebhook()
                .build();
    }
}
