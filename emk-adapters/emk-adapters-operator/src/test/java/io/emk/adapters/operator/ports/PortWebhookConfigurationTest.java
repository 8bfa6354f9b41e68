package io.emk.adapters.operator.ports;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PortWebhookConfigurationTest {
    @Test
    void theOperatorCreatesWhatDeployShips() throws IOException {
        String yaml = Files.readString(Path.of("../../deploy/ports/webhook.yaml"));
        MutatingWebhookConfiguration shipped = new KubernetesSerialization()
                .unmarshal(yaml.substring(0, yaml.indexOf("---")), MutatingWebhookConfiguration.class);
        assertThat(WebhookConfiguration.shipped(shipped.getWebhooks().get(0).getClientConfig()))
                .isEqualTo(shipped);
    }
}
