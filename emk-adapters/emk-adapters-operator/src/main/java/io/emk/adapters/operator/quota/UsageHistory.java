package io.emk.adapters.operator.quota;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Retry;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.model.policy.quota.QuotaState;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A pool's remembered state, saved once a minute to the ConfigMap {@code emk-history-<pool>}. Quotas never wait for it,
 * and a history that cannot be read is never overwritten.
 */
final class UsageHistory {
    private static final String KEY = "history.txt.gz";
    private static final Duration SAVE_EVERY = Duration.ofMinutes(1);

    private final KubernetesClient client;
    private final ObjectMeta metadata;
    private final Clock clock;
    private QuotaState state = QuotaState.EMPTY;
    private boolean loaded;
    private Instant nextLoad = Instant.MIN;
    private Instant nextSave = Instant.MIN;
    private @Nullable String warning;

    UsageHistory(KubernetesClient client, EmkResource pool, String namespace, Clock clock) {
        this.client = client;
        this.metadata = pool.metadataOfOwned(
                namespace, "emk-history-" + pool.getMetadata().getName());
        this.clock = clock;
    }

    synchronized QuotaState state() {
        if (!loaded && !clock.instant().isBefore(nextLoad)) {
            nextLoad = clock.instant().plus(SAVE_EVERY);
            load();
        }
        return state;
    }

    synchronized void advance(QuotaState next) {
        state = next;
        if (!clock.instant().isBefore(nextSave)) {
            nextSave = clock.instant().plus(SAVE_EVERY);
            saveLatest();
        }
    }

    synchronized void saveLatest() {
        if (!loaded) {
            return;
        }
        ConfigMap map = new ConfigMapBuilder()
                .withMetadata(metadata)
                .addToBinaryData(KEY, encode(state))
                .build();
        try {
            client.resource(map).fieldManager(EmkApi.MANAGER).forceConflicts().serverSideApply();
            warning = null;
        } catch (KubernetesClientException e) {
            warning = "Usage history cannot be saved, so a restart would lose it: " + Retry.describe(e);
        }
    }

    synchronized Optional<String> warning() {
        return Optional.ofNullable(warning);
    }

    private void load() {
        try {
            ConfigMap map = Retry.DEFAULT.call(() -> client.configMaps()
                    .inNamespace(metadata.getNamespace())
                    .withName(metadata.getName())
                    .get());
            if (map != null) {
                state = decode(map.getBinaryData().getOrDefault(KEY, ""));
            }
            loaded = true;
            warning = null;
        } catch (KubernetesClientException e) {
            warning = "Usage history cannot be read, so fairness starts from present use: " + Retry.describe(e);
        } catch (IOException | IllegalArgumentException e) {
            warning =
                    "The usage history in ConfigMap %s/%s is damaged, and is left as it is. Delete it to start anew: %s"
                            .formatted(metadata.getNamespace(), metadata.getName(), e.getMessage());
        }
    }

    private static QuotaState decode(String base64) throws IOException {
        try (InputStream text =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(base64)))) {
            return QuotaState.parse(new String(text.readAllBytes(), UTF_8));
        }
    }

    private static String encode(QuotaState state) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream text = new GZIPOutputStream(bytes)) {
            text.write(state.format().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
