package io.emk.bench.operator;

import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;

/** Creates pods on a {@link StandInServer} as an API server would: first the operator's webhook, and then the quota. */
final class WebhookCaller {
    private final StandInServer server;
    private final HttpClient https;
    private final URI url;

    WebhookCaller(StandInServer server) throws IOException, GeneralSecurityException {
        this.server = server;
        Supplier<Optional<String>> stored = () -> server.get("validatingwebhookconfigurations", "", "emk-quotas");
        StudyCluster.await("the webhook", 100, () -> stored.get().isPresent());
        WebhookClientConfig webhook = new KubernetesSerialization()
                .unmarshal(stored.get().orElseThrow(), ValidatingWebhookConfiguration.class)
                .getWebhooks()
                .get(0)
                .getClientConfig();
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, SSLUtils.trustManagers(webhook.getCaBundle(), null, false, null, null), null);
        https = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
                .build();
        url = URI.create(webhook.getUrl());
    }

    /** Returns the webhook's answer if the pod was refused. */
    Optional<String> create(Population.Item pod) {
        String review = "{\"request\":{\"uid\":\"u\",\"kind\":{\"kind\":\"Pod\"},\"namespace\":\"%s\",\"object\":%s}}"
                .formatted(pod.namespace(), pod.stored(1));
        HttpRequest request = HttpRequest.newBuilder(url)
                .POST(HttpRequest.BodyPublishers.ofString(review))
                .build();
        String answer = https.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join()
                .body();
        return server.create(pod) ? Optional.empty() : Optional.of(answer);
    }
}
