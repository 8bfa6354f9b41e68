package io.emk.adapters.cli.quota;

import static io.emk.adapters.files.internal.quota.QuotaManifests.yamlText;

import io.emk.adapters.cli.cluster.SavedCluster;
import io.emk.adapters.files.internal.quota.QuotaManifests;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.internal.Namespaces;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pool that stands for a cluster's namespaces and old quotas. Only a tenant with a ceiling of its own needs a Tenant. */
final class ImportedPool {
    /** Namespaces that hold a cluster's own machinery, going by their usual names. */
    private static final Pattern ADD_ON = Pattern.compile(
            ".*-system|openshift(-.*)?|gke-.*|cattle-.*|cert-manager|ingress-nginx|monitoring|argocd|tigera-operator|calico-apiserver|local-path-storage");

    private static final int FEWEST_FOR_DEFAULTS = 5;

    /** One namespace, or with {@code team}, those that have one value of the label. */
    private record Key(String name, boolean team) {}

    private final String name;
    private final @Nullable String groupBy;
    private final Map<String, List<OldQuota>> quotas;
    private final Map<Key, List<String>> tenants =
            new TreeMap<>(Comparator.comparing(Key::name).thenComparing(Key::team));
    private final Set<String> system = new TreeSet<>();
    private final Set<String> addOns = new TreeSet<>();

    ImportedPool(SavedCluster cluster, String name, @Nullable String groupBy, String operatorNamespace) {
        this.name = name;
        this.groupBy = groupBy;
        quotas = cluster.all(ResourceQuota.class).stream()
                .filter(it ->
                        !EmkApi.MANAGER.equals(it.getMetadata().getLabels().get(EmkApi.MANAGED_BY)))
                .map(OldQuota::of)
                .sorted(Comparator.comparing(OldQuota::name))
                .collect(Collectors.groupingBy(OldQuota::namespace));
        for (Namespace object : cluster.all(Namespace.class)) {
            String namespace = object.getMetadata().getName();
            String team =
                    groupBy == null ? "" : object.getMetadata().getLabels().getOrDefault(groupBy, "");
            if (Membership.isSystemNamespace(namespace, operatorNamespace)) {
                system.add(namespace);
            } else if (team.isEmpty()
                    && ADD_ON.matcher(namespace).matches()
                    && ceilingOf(namespace).isEmpty()) {
                addOns.add(namespace);
            } else if (!object.isMarkedForDeletion()) {
                tenants.computeIfAbsent(
                                new Key(team.isEmpty() ? namespace : team, !team.isEmpty()),
                                unused -> new ArrayList<>())
                        .add(namespace);
            }
        }
        if (tenants.isEmpty()) {
            throw new IllegalArgumentException(
                    "There is no namespace but the system's. Give the output of 'kubectl get namespaces,resourcequotas -A -o yaml'.");
        }
        if (groupBy != null && tenants.keySet().stream().noneMatch(Key::team)) {
            throw Value.ofOption("--group-by", groupBy).refuse("no namespace has that label. Check its spelling");
        }
    }

    /** Returns the manifests, with comments on whole lines. */
    String yaml() {
        Map<Key, Resources> ceilings = new LinkedHashMap<>();
        tenants.forEach((key, namespaces) -> ceilings.put(key, max(namespaces)));
        Resources defaults = usual(ceilings.values());
        List<String> pool = pool(defaults);
        List<String> declared = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        ceilings.forEach((key, max) -> {
            List<String> advice = Objects.requireNonNull(tenants.get(key)).stream()
                    .sorted()
                    .flatMap(it -> quotas.getOrDefault(it, List.of()).stream())
                    .map(it -> "# " + it.advice(max))
                    .toList();
            if (max.equals(defaults)) {
                pool.addAll(advice);
            } else {
                declared.add("---");
                declared.addAll(advice);
                declared.addAll(tenant(key, max, ids));
            }
        });
        Stream.concat(system.stream(), addOns.stream())
                .flatMap(it -> quotas.getOrDefault(it, List.of()).stream())
                .forEach(it -> pool.add(
                        "# ResourceQuota %s/%s is outside the pool. Keep it.".formatted(it.namespace(), it.name())));
        // A quota's name or key in a file could hold a line break, and so end its comment.
        return Stream.concat(pool.stream(), declared.stream())
                .map(it -> it.replaceAll("\\R", " ") + "\n")
                .collect(Collectors.joining());
    }

    private List<String> pool(Resources defaults) {
        List<String> lines = new ArrayList<>(List.of(
                "# Each %s is a tenant, now or later. Old quotas became ceilings: raise a max to let a tenant use idle room."
                        .formatted(groupBy == null ? "namespace" : "team, or namespace with none,"),
                "apiVersion: emk.io/v1alpha1",
                "kind: EMK",
                "metadata: {name: %s}".formatted(yamlText(name)),
                "spec:",
                "  mode: Recommend   # run emk check before you set Enforce",
                "  tenantSelector: {}"));
        if (addOns.isEmpty()) {
            lines.add("  namespaceSelector: {}   # never default, kube-* or the operator's own");
        } else {
            lines.add(
                    "  namespaceSelector:   # never default, kube-* or the operator's own, nor these, which look like add-ons");
            lines.add("    matchExpressions:");
            lines.add("    - {key: %s, operator: NotIn, values: [%s]}"
                    .formatted(
                            Namespaces.NAME_LABEL,
                            addOns.stream().map(QuotaManifests::yamlText).collect(Collectors.joining(", "))));
        }
        if (groupBy != null) {
            lines.add("  groupBy: " + yamlText(groupBy));
        }
        if (!defaults.isEmpty()) {
            lines.add("  tenantDefaults: {max: %s}".formatted(mapping(defaults)));
        }
        return lines;
    }

    private List<String> tenant(Key key, Resources max, Set<String> ids) {
        // A label's value may have capitals and underscores, which a name may not.
        String stem = key.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String id = stem;
        for (int n = 2; !ids.add(id); n++) {
            id = stem + "-" + n;
        }
        String namespaces = key.team()
                ? "namespaceSelector: {matchLabels: {%s: %s}}"
                        .formatted(yamlText(String.valueOf(groupBy)), yamlText(key.name()))
                : "namespace: " + yamlText(key.name());
        return List.of(
                "apiVersion: emk.io/v1alpha1",
                "kind: Tenant",
                "metadata: {name: %s}".formatted(yamlText(id)),
                "spec: {%s, max: %s}".formatted(namespaces, mapping(max)));
    }

    /** A team has a ceiling only where each of its namespaces has one. */
    private Resources max(List<String> namespaces) {
        List<Resources> each = namespaces.stream().map(this::ceilingOf).toList();
        Resources sum = each.stream().reduce(Resources.NONE, Resources::plus);
        return sum.names().stream()
                .filter(resource -> each.stream().allMatch(it -> it.has(resource)))
                .map(resource -> Resources.of(resource, sum.get(resource)))
                .reduce(Resources.NONE, Resources::plus);
    }

    private Resources ceilingOf(String namespace) {
        return OldQuota.ceiling(quotas.getOrDefault(namespace, List.of()));
    }

    /** Returns the ceiling that many tenants share, in a cluster where all have one. Otherwise there is no default. */
    private static Resources usual(Collection<Resources> ceilings) {
        return ceilings.stream()
                .collect(Collectors.groupingBy(it -> it, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(it -> it.getValue() >= FEWEST_FOR_DEFAULTS && !ceilings.contains(Resources.NONE))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Resources.NONE);
    }

    private static String mapping(Resources amounts) {
        return amounts.toQuantities().entrySet().stream()
                .map(it -> yamlText(it.getKey()) + ": " + yamlText(it.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
