package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.adapters.kubernetes.internal.ports.VersionedPatch;
import io.emk.adapters.operator.WebhookServer;
import io.emk.adapters.operator.internal.Review;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfigurationBuilder;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.KubernetesClient;

/** The MutatingWebhookConfiguration {@code emk-ports}, of which only {@code clientConfig} is ever patched. */
record WebhookConfiguration(KubernetesClient client, WebhookServer server, PortAdmission admission) {
    static final String NAME = "emk-ports";

    private static final String NAMES_A_NEW_PORT = """
            (has(object.spec.ports) && object.spec.ports.exists(p, has(p.nodePort) && \
            (oldObject == null || !has(oldObject.spec.ports) || \
            !oldObject.spec.ports.exists(q, has(q.nodePort) && q.nodePort == p.nodePort)))) || \
            (has(object.spec.healthCheckNodePort) && \
            (oldObject == null || !has(oldObject.spec.healthCheckNodePort)))""";
    private static final String IS_NO_MOVE = "!has(request.options.fieldManager) || request.options.fieldManager != '"
            + PortServices.FIELD_MANAGER + "'";
    /**
     * Makes the configuration point here and trust the certificate. It writes only if something is amiss.
     *
     * @param mayCreate whether to create a missing configuration, which an administrator may have deleted on purpose
     */
    void register(boolean mayCreate) {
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
        WebhookClientConfig after = server.route(NAME, "ports", before, body -> Review.answer(body, admission::review));
        if (stored == null) {
            client.resource(shipped(after)).create();
        } else if (!after.equals(before)) {
            new VersionedPatch(stored.getMetadata().getResourceVersion())
                    .set("/webhooks/0/clientConfig", after)
                    .apply(client, stored);
        }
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
