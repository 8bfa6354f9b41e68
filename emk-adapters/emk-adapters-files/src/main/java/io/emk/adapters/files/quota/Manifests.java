package io.emk.adapters.files.quota;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.internal.Node;
import io.emk.adapters.files.internal.Value;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Collects the EMK and Tenant resources of several files, and works out which tenants belong to a pool. */
final class Manifests {
    private static final String API_VERSION = "emk.io/v1alpha1";

    record Pool(String source, Node manifest) {
        Node spec() {
            return manifest.get("spec");
        }
    }

    private record Labelled(Member member, Map<String, String> labels) {}

    private final Map<String, Pool> pools = new LinkedHashMap<>();
    private final List<Labelled> tenants = new ArrayList<>();
    // Tenants mostly have the same labels, and there may be a million of them.
    private final Map<Map<String, String>, Map<String, String>> labelSets = new HashMap<>();

    void read(Input input) {
        Set<String> skipped = new TreeSet<>();
        Documents.forEachManifest(input, manifest -> {
            if (isOurs(manifest, "EMK")) {
                addPool(input, manifest);
            } else if (isOurs(manifest, "Tenant")) {
                Map<String, String> labels = manifest.get("metadata", "labels").strings();
                tenants.add(new Labelled(
                        TenantManifest.resource(input.name(), manifest),
                        labelSets.computeIfAbsent(labels, Map::copyOf)));
            } else {
                skipped.add(manifest.get("kind").text());
            }
        });
        if (!skipped.isEmpty()) {
            input.warn(
                    0,
                    "Only EMK and Tenant resources are read, so these kinds were skipped: %s."
                            .formatted(String.join(", ", skipped)));
        }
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

    List<Member> everyTenant() {
        return tenants.stream().map(Labelled::member).toList();
    }

    List<Member> members(Pool pool) {
        Map<String, Resources> used = new HashMap<>();
        for (Node status : pool.manifest.get("status", "tenants").items()) {
            used.put(status.get("id").text(), TenantManifest.used(status));
        }
        List<Member> members = new ArrayList<>();
        for (Node entry : pool.spec().get("tenants").items()) {
            String id = entry.get("id").optional(Value::text).orElse("");
            members.add(TenantManifest.inline(pool.source, entry, used.getOrDefault(id, Resources.NONE)));
        }
        members.addAll(selected(pool.spec().get("tenantSelector"), members.isEmpty() && pools.size() == 1));
        return members;
    }

    private List<Member> selected(Node selector, boolean onlyChoice) {
        if (selector.isMissing() && onlyChoice && !tenants.isEmpty()) {
            selector.warn(
                    "The pool has no tenantSelector. Every Tenant is taken here, but the operator would take none.");
            return everyTenant();
        }
        Predicate<Map<String, String>> selects = selector.isMissing() ? labels -> false : LabelSelector.read(selector);
        List<Member> selected = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (Labelled tenant : tenants) {
            if (selects.test(tenant.labels)) {
                selected.add(tenant.member);
            } else {
                others.add(tenant.member.tenant().id());
            }
        }
        if (!others.isEmpty() && pools.size() == 1) {
            selector.warn("spec.tenantSelector does not select '%s'%s, so they are left out."
                    .formatted(others.get(0), others.size() > 1 ? " and " + (others.size() - 1) + " more" : ""));
        }
        return selected;
    }

    private void addPool(Input input, Node manifest) {
        manifest.allowOnly("apiVersion", "kind", "metadata", "spec", "status");
        Node name = manifest.get("metadata", "name");
        if (pools.putIfAbsent(name.optional(Value::text).orElse("main"), new Pool(input.name(), manifest)) != null) {
            throw name.refuse("there is already a pool of that name. Keep one, or rename it");
        }
    }

    private static boolean isOurs(Node manifest, String kind) {
        Node stated = manifest.get("kind");
        String version = manifest.get("apiVersion").optional(Value::text).orElse(API_VERSION);
        if (!stated.text().equalsIgnoreCase(kind)) {
            return false;
        }
        if (!stated.text().equals(kind)) {
            throw stated.refuse("kinds are case-sensitive. Write " + kind);
        }
        if (!version.equals(API_VERSION)) {
            throw manifest.get("apiVersion").refuse("this release reads only " + API_VERSION + ". Write that");
        }
        return true;
    }
}
