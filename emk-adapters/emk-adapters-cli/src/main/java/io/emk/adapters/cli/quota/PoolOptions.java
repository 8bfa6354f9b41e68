package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.internal.quota.Manifests;
import io.emk.adapters.files.internal.quota.TenantPool;
import io.emk.adapters.spec.internal.ResourceNames;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code allocate} and {@code replay quotas} share: which pool to read, and what to change in it. */
final class PoolOptions {
    @Option(
            names = "--capacity",
            paramLabel = "LIST",
            description = "What the pool divides, such as cpu=64,memory=256Gi. Replaces any capacity in a manifest.")
    private List<String> capacity = new ArrayList<>();

    @Option(names = "--pool", paramLabel = "NAME", description = "Which EMK resource to use, if there are several.")
    private @Nullable String name;

    @Option(names = "--reclaim", paramLabel = "NAME", description = "Attrition (the default), Hold or Evict.")
    private String reclaim = "";

    QuotaSettings.Builder settings(TenantPool pool) {
        QuotaSettings.Builder settings = pool.settings();
        Value.ofOption("--reclaim", reclaim).ifPresent(v -> settings.reclaim(v.choice(QuotaSettings.Reclaim.class)));
        return settings;
    }

    /** Returns the capacity that is given, or none. */
    Resources capacity() {
        return ResourceNames.capacity(Value.ofList("--capacity", String.join(",", capacity)));
    }

    /** Reads a pool into the manifests. Those of other kinds than EMK and Tenant are offered to {@code others}. */
    TenantPool read(List<Input> inputs, Manifests manifests, Predicate<Document> others) {
        inputs.stream().filter(Documents::areIn).forEach(it -> manifests.read(it, others));
        return new TenantPool(inputs, manifests, Optional.ofNullable(name), capacity());
    }

    static void warnOfLabels(TenantPool pool, Console console) {
        if (pool.followsLabels()) {
            console.warn("No Namespaces are read, so the tenants of a namespaceSelector are left out.");
        }
    }
}
