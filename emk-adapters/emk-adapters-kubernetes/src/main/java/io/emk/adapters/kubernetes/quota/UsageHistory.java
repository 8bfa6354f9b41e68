package io.emk.adapters.kubernetes.quota;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.model.policy.quota.QuotaState;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A pool's remembered state, saved once a minute to a ConfigMap. Quotas never wait for it, and a history that cannot be
 * read is never overwritten.
 *
 * <p>What does not fit one ConfigMap goes on in others, which the first one names. Saves take turns between two sets of
 * those, and write the first one last, so a save that is cut off leaves the one before it whole.
 */
final class UsageHistory {
    private static final String KEY = "history.txt.gz";
    private static final String CONTINUED_IN = "continued-in";
    private static final int PART_BYTES = 900_000;
    private static final Duration SAVE_EVERY = Duration.ofMinutes(1);

    private final KubernetesClient client;
    private final Authorship author;
    private final QuotaPool pool;
    private final String namespace;
    private final String name;
    private final Clock clock;

    private QuotaState state = QuotaState.EMPTY;
    private boolean loaded;
    private String lastParts = "";
    private Instant nextLoad = Instant.MIN;
    private Instant nextSave = Instant.MIN;
    private @Nullable String warning;

    UsageHistory(KubernetesClient client, Authorship author, QuotaPool pool, String namespace, Clock clock) {
        this.client = client;
        this.author = author;
        this.pool = pool;
        this.namespace = namespace;
        this.name = author.quotaName() + "-history-" + pool.name();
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

    /** Returns whether the state is stored. */
    synchronized boolean saveNow(QuotaState next) {
        state = next;
        saveLatest();
        return warning == null;
    }

    /** If not, the state cannot be saved either. */
    synchronized boolean isLoaded() {
        return loaded;
    }

    synchronized void saveLatest() {
        if (!loaded) {
            return;
        }
        byte[] bytes = compress(state.format());
        String set = lastParts.startsWith(name + ".a") ? ".b" : ".a";
        List<String> parts = new ArrayList<>();
        try {
            for (int from = PART_BYTES; from < bytes.length; from += PART_BYTES) {
                parts.add(name + set + parts.size());
                save(parts.get(parts.size() - 1), bytes, from, Map.of());
            }
            save(name, bytes, 0, parts.isEmpty() ? Map.of() : Map.of(CONTINUED_IN, String.join(" ", parts)));
            lastParts = String.join(" ", parts);
            warning = null;
        } catch (KubernetesClientException e) {
            warning = "Usage history cannot be saved, so a restart would lose it: " + Requests.describe(e);
        }
    }

    synchronized Optional<String> warning() {
        return Optional.ofNullable(warning);
    }

    private void save(String part, byte[] bytes, int from, Map<String, String> data) {
        byte[] slice = Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PART_BYTES));
        ConfigMap map = new ConfigMapBuilder()
                .withMetadata(author.metadata(pool, namespace, part))
                .withData(data)
                .addToBinaryData(KEY, Base64.getEncoder().encodeToString(slice))
                .build();
        Patches.apply(client, map, author.fieldManager());
    }

    private void load() {
        try {
            ConfigMap first = fetch(name);
            if (first != null) {
                lastParts = first.getData().getOrDefault(CONTINUED_IN, "");
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                bytes.writeBytes(content(first));
                for (String part : lastParts.isEmpty() ? new String[0] : lastParts.split(" ", -1)) {
                    bytes.writeBytes(content(fetch(part)));
                }
                try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
                    state = QuotaState.parse(new String(text.readAllBytes(), UTF_8));
                }
            }
            loaded = true;
            warning = null;
        } catch (KubernetesClientException e) {
            warning = "Usage history cannot be read, so fairness starts from present use: " + Requests.describe(e);
        } catch (IOException | IllegalArgumentException e) {
            warning =
                    "The usage history in ConfigMap %s/%s is damaged, and is left as it is. Delete it to start anew: %s"
                            .formatted(namespace, name, e.getMessage());
        }
    }

    private @Nullable ConfigMap fetch(String part) {
        return client.configMaps().inNamespace(namespace).withName(part).get();
    }

    private static byte[] content(@Nullable ConfigMap part) {
        return Base64.getDecoder()
                .decode(part == null ? "" : part.getBinaryData().getOrDefault(KEY, ""));
    }

    private static byte[] compress(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
