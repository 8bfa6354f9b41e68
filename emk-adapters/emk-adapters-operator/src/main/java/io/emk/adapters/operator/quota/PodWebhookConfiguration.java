package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.operator.WebhookServer;
import io.emk.adapters.spec.internal.Namespaces;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.RuleWithOperations;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfigurationBuilder;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.api.model.discovery.v1.EndpointSlice;
import io.fabric8.kubernetes.api.model.discovery.v1.EndpointSliceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.List;
import java.util.function.Function;

/**
 * Points the API server at this process. The configuration is shipped empty, so that no pod waits for a webhook that is
 * not served. Only the leader can raise a quota, so the Service has no selector, and the leader enters its own address.
 */
final class PodWebhookConfiguration {
    private static final int TIMEOUT_SECONDS = 5;
    private static final String MAY_ASK_FOR_MORE =
            "oldObject == null || request.resource.resource == 'pods' || object.spec.resources != oldObject.spec.resources";

    private final KubernetesClient client;
    private final String name;
    private final WebhookServer server;
    private final Function<byte[], String> review;
    private boolean registeredOnce;

    PodWebhookConfiguration(
            KubernetesClient client, String name, WebhookServer server, Function<byte[], String> review) {
        this.client = client;
        this.name = name;
        this.server = server;
        this.review = review;
    }

    void register() {
        ValidatingWebhookConfiguration stored = client.resources(ValidatingWebhookConfiguration.class)
                .withName(name)
                .get();
        // An administrator may have deleted it on purpose, as uninstalling does.
        if (stored == null && (registeredOnce || server.url().isEmpty())) {
            throw new IllegalArgumentException(
                    "The ValidatingWebhookConfiguration %s is missing. Apply deploy/quotas.".formatted(name));
        }
        WebhookClientConfig before = stored == null || stored.getWebhooks().isEmpty()
                ? new WebhookClientConfig()
                : stored.getWebhooks().get(0).getClientConfig();
        WebhookClientConfig after = server.route(name, "pods", before, review);
        if (server.url().isEmpty()) {
            Patches.apply(client, endpoints(), name);
        }
        if (!registeredOnce || !after.equals(before)) {
            Patches.apply(client, configuration(after), name);
        }
        registeredOnce = true;
    }

    private ValidatingWebhookConfiguration configuration(WebhookClientConfig clientConfig) {
        return new ValidatingWebhookConfigurationBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .addNewWebhook()
                .withName("quotas.emk.io")
                .withAdmissionReviewVersions("v1")
                .withClientConfig(clientConfig)
                .withFailurePolicy("Ignore")
                .withSideEffects("NoneOnDryRun")
                .withTimeoutSeconds(TIMEOUT_SECONDS)
                .withNewNamespaceSelector()
                .addNewMatchExpression()
                .withKey(Namespaces.NAME_LABEL)
                .withOperator("NotIn")
                .withValues("default", "kube-node-lease", "kube-public", "kube-system", server.namespace())
                .endMatchExpression()
                .endNamespaceSelector()
                .withRules(
                        rule("pods", "CREATE"),
                        rule("pods/resize", "UPDATE"),
                        rule("persistentvolumeclaims", "CREATE", "UPDATE"))
                .addNewMatchCondition(MAY_ASK_FOR_MORE, "may-ask-for-more")
                .endWebhook()
                .build();
    }

    private static RuleWithOperations rule(String resource, String... operations) {
        return new RuleWithOperations(List.of(""), List.of("v1"), List.of(operations), List.of(resource), "Namespaced");
    }

    private EndpointSlice endpoints() {
        InetAddress own = server.address();
        return new EndpointSliceBuilder()
                .withNewMetadata()
                .withNamespace(server.namespace())
                .withName(name)
                .addToLabels("kubernetes.io/service-name", name)
                .addToLabels("endpointslice.kubernetes.io/managed-by", "emk.io")
                .endMetadata()
                .withAddressType(own instanceof Inet6Address ? "IPv6" : "IPv4")
                .addNewEndpoint()
                .withAddresses(own.getHostAddress())
                .withNewConditions(true, true, false)
                .endEndpoint()
                .addNewPort(null, "webhook", server.port(), "TCP")
                .build();
    }
}
