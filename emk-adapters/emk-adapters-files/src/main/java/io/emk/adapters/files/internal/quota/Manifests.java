package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Binding;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.spec.internal.EmkSpec;
import io.emk.adapters.spec.internal.ResourceNames;
import io.emk.adapters.spec.internal.Roster;
import io.emk.adapters.spec.internal.Roster.Declared;
import io.emk.adapters.spec.internal.Schema;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Collects the EMK and Tenant resources of several files, and refuses those that an API server would. */
public final class Manifests {
    private static final String API_VERSION = "emk.io/v1alpha1";
    private static final List<String> KINDS = List.of("EMK", "Tenant", "PortLedger", "SpotScaler", "HostPool");

    /** An EMK resource, and the manifest that it came from. */
    public record Pool(Roster.Pool declared, Document manifest) {}

    final Map<String, Pool> pools = new LinkedHashMap<>();
    final List<Declared> tenants = new ArrayList<>();
    final IdentityHashMap<TenantSpec, Member> members = new IdentityHashMap<>();
    // Tenants mostly have the same labels, and there may be very many of them.
    private final Map<Map<String, String>, Map<String, String>> labelSets = new HashMap<>();

    /** Reads a file. A manifest of any other kind is offered to {@code others}, and skipped with a warning unless taken. */
    public void read(Input input, Predicate<Document> others) {
        Documents.offerEachManifest(input, manifest -> {
            if (isOurs(manifest, "EMK")) {
                addPool(input, manifest);
            } else if (isOurs(manifest, "Tenant")) {
                addTenant(input, manifest);
            } else if (!others.test(manifest)) {
                refuseMisspeltKind(manifest);
                return false;
            }
            return true;
        });
    }

    /** Returns the EMK resources. */
    public Collection<Pool> pools() {
        return pools.values();
    }

    /** Returns the Tenant resources. */
    public List<Declared> tenants() {
        return tenants;
    }

    /** Returns the namespaces that tenants name, or have by default. */
    public Stream<String> namedNamespaces() {
        return Stream.concat(
                        tenants.stream(),
                        pools().stream()
                                .flatMap(it ->
                                        Roster.declaredInOther(it.declared().spec(), List.of()).stream()))
                .filter(it -> !it.followsLabels())
                .flatMap(it -> it.outline().namespaces().stream());
    }

    /** Returns the pool of that name or, given none, the only one. */
    Optional<Pool> pool(Optional<String> name) {
        if (name.isPresent() ? !pools.containsKey(name.get()) : pools.size() > 1) {
            throw new IllegalArgumentException("The files hold the pools %s%s. Name one with --pool."
                    .formatted(
                            pools.keySet(),
                            name.map(", and not '%s'"::formatted).orElse("")));
        }
        return name.map(pools::get).or(() -> pools.values().stream().findFirst());
    }

    /** Reads amounts from a status. One that a person wrote is checked for slips, and the operator's is taken as it is. */
    static Resources amounts(Document status, String field) {
        Map<String, Value> quantities = new LinkedHashMap<>(status.get(field).fields());
        if (isHandWritten(status)) {
            return ResourceNames.capacity(quantities);
        }
        Map<String, String> texts = new HashMap<>();
        quantities.forEach((resource, quantity) -> texts.put(resource, quantity.text()));
        return status.get(field).check(() -> Resources.parse(texts));
    }

    private void addPool(Input input, Document manifest) {
        String name = name(manifest);
        EmkSpec spec = Binding.bind(manifest.get("spec"), EmkSpec.class);
        List<Declared> inline = Roster.declaredInOther(spec, List.of());
        checkSchema(manifest, spec, () -> {
            QuotaSettings.Builder unused = spec.settings();
            inline.forEach(it -> it.spec().tenant(it.id(), it.field(), ResourceNames.KUBERNETES));
        });
        Map<String, Resources> used = new HashMap<>();
        manifest.get("status", "tenants")
                .items()
                .forEach(status -> used.put(status.get("id").text(), used(status)));
        inline.forEach(it -> members.put(
                it.spec(),
                new Member(
                        used.getOrDefault(it.id(), Resources.NONE),
                        input,
                        manifest.get(it.field().path().toArray()).line())));
        String created = manifest.get("metadata", "creationTimestamp")
                .optional(Value::text)
                .orElse("");
        if (pools.putIfAbsent(name, new Pool(new Roster.Pool(name, created, spec), manifest)) != null) {
            throw manifest.get("metadata", "name")
                    .refuse("there is already a pool of that name. Keep one, or rename it");
        }
    }

    private void addTenant(Input input, Document manifest) {
        String id = name(manifest);
        TenantSpec spec = Binding.bind(manifest.get("spec"), TenantSpec.class);
        checkSchema(manifest, spec, () -> spec.tenant(id, Field.SPEC, ResourceNames.KUBERNETES));
        Map<String, String> labels = new HashMap<>();
        manifest.get("metadata", "labels").fields().forEach((key, label) -> {
            String value = label.isMissing() ? "" : Binding.bind(label, String.class);
            if (!KubernetesNames.isLabelKey(key) || !KubernetesNames.isLabelValue(value)) {
                throw label.refuse("Kubernetes takes no such label. Use up to 63 letters, digits, '-', '_' and '.'");
            }
            labels.put(key, value);
        });
        tenants.add(new Declared(id, labelSets.computeIfAbsent(labels, Map::copyOf), spec));
        members.put(
                spec,
                new Member(
                        used(manifest.get("status")),
                        input,
                        manifest.get("metadata", "name").line()));
    }

    /** Where reading the same field refuses it too, that message is shown, since it gives the better way out. */
    private static void checkSchema(Document manifest, Object spec, Runnable reading) {
        try {
            Schema.check(Field.SPEC, spec);
        } catch (FieldException refusal) {
            Document field = manifest.get(refusal.field().path().toArray());
            try {
                reading.run();
            } catch (FieldException fault) {
                throw field.error(String.valueOf(
                        (fault.field().path().equals(refusal.field().path()) ? fault : refusal).getMessage()));
            }
            throw field.error(String.valueOf(refusal.getMessage()));
        }
    }

    private static Resources used(Document status) {
        if (isHandWritten(status)) {
            status.allowOnly("id", "used", "pool", "score", "quota", "reason", "observedGeneration", "conditions");
        }
        return amounts(status, "used");
    }

    private static boolean isHandWritten(Document status) {
        return status.get("observedGeneration").isMissing()
                && status.get("conditions").isMissing();
    }

    private static String name(Document manifest) {
        manifest.allowOnly("apiVersion", "kind", "metadata", "spec", "status");
        manifest.get("metadata")
                .allowOnly(
                        "name",
                        "namespace",
                        "labels",
                        "annotations",
                        "uid",
                        "resourceVersion",
                        "generation",
                        "generateName",
                        "selfLink",
                        "creationTimestamp",
                        "deletionTimestamp",
                        "deletionGracePeriodSeconds",
                        "ownerReferences",
                        "finalizers",
                        "managedFields");
        Document name = manifest.get("metadata", "name");
        if (!KubernetesNames.isObjectName(name.text())) {
            throw name.refuse("Kubernetes takes no such name. Use lower-case letters, digits, '-' and '.'");
        }
        return Binding.bind(name, String.class);
    }

    private static void refuseMisspeltKind(Document manifest) {
        Document kind = manifest.get("kind");
        if (kind.text().equalsIgnoreCase("List") && manifest.json().has("items")) {
            throw kind.refuse("kinds are case-sensitive. Write List");
        }
        if (manifest.get("apiVersion").optional(Value::text).orElse("").equals(API_VERSION)
                && !KINDS.contains(kind.text())) {
            throw kind.error("emk.io has no kind '%s'. %s"
                    .formatted(Names.shorten(kind.text()), Names.offer(kind.text(), KINDS)));
        }
    }

    private static boolean isOurs(Document manifest, String kind) {
        Document stated = manifest.get("kind");
        if (!stated.text().equalsIgnoreCase(kind)) {
            return false;
        }
        if (!stated.text().equals(kind)) {
            throw stated.refuse("kinds are case-sensitive. Write " + kind);
        }
        if (!manifest.get("apiVersion").optional(Value::text).orElse("").equals(API_VERSION)) {
            throw manifest.get("apiVersion").refuse("this release reads only " + API_VERSION + ". Write that");
        }
        return true;
    }
}
