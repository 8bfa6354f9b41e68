package io.emk.adapters.operator.quota;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.spec.internal.Namespaces;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.LimitRangeBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeerBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The objects that isolate one tenant, each in the form in which the API server stores it. All are named emk. */
final class FenceManifests {
    static final String NAME = EmkApi.MANAGER;
    static final List<Class<? extends HasMetadata>> KINDS =
            List.of(LimitRange.class, NetworkPolicy.class, RoleBinding.class, ConfigMap.class);

    private static final String RBAC = "rbac.authorization.k8s.io";
    private static final String DASHBOARD = resource("tenant-dashboard.json");

    private FenceManifests() {}

    /** Returns the objects with the owners' access last. Throws IllegalArgumentException for a bad amount. */
    static List<HasMetadata> of(EmkResource pool, String namespace, TenantSpec.Isolation isolation, String ownerRole) {
        ObjectMeta metadata = pool.metadataOfOwned(namespace, NAME);
        List<HasMetadata> objects = new ArrayList<>();
        Resources defaults = isolation.defaultRequests(Field.SPEC);
        if (!defaults.isEmpty()) {
            objects.add(limitRange(metadata, defaults));
        }
        if (requireNonNullElse(isolation.networkPolicy, true)) {
            objects.add(networkPolicy(metadata, requireNonNullElse(isolation.allowFrom, List.of())));
        }
        if (requireNonNullElse(isolation.dashboard, false)) {
            objects.add(dashboard(metadata));
        }
        if (isolation.owners != null && !isolation.owners.isEmpty()) {
            objects.add(roleBinding(metadata, isolation.owners, ownerRole));
        }
        return objects;
    }

    /** Returns the part of an object that EMK keeps as it wants it. */
    static Object content(HasMetadata object) {
        if (object instanceof LimitRange range) {
            return range.getSpec();
        } else if (object instanceof NetworkPolicy policy) {
            return policy.getSpec();
        } else if (object instanceof RoleBinding binding) {
            return List.of(binding.getRoleRef(), binding.getSubjects());
        }
        ConfigMap map = (ConfigMap) object;
        return Arrays.asList(map.getData(), map.getMetadata().getLabels().get("grafana_dashboard"));
    }

    /** No default limit: one would refuse every pod that requests more than it and states no limit. */
    private static LimitRange limitRange(ObjectMeta metadata, Resources defaults) {
        return new LimitRangeBuilder()
                .withMetadata(metadata)
                .withNewSpec()
                .addNewLimit()
                .withType("Container")
                .withDefaultRequest(Amounts.toQuantities(defaults))
                .endLimit()
                .endSpec()
                .build();
    }

    private static NetworkPolicy networkPolicy(ObjectMeta metadata, List<String> allowFrom) {
        List<NetworkPolicyPeer> peers = new ArrayList<>();
        peers.add(new NetworkPolicyPeerBuilder()
                .withPodSelector(new LabelSelector())
                .build());
        for (String namespace : allowFrom) {
            LabelSelector named = new LabelSelector(List.of(), Map.of(Namespaces.NAME_LABEL, namespace));
            peers.add(
                    new NetworkPolicyPeerBuilder().withNamespaceSelector(named).build());
        }
        return new NetworkPolicyBuilder()
                .withMetadata(metadata)
                .withNewSpec()
                .withPodSelector(new LabelSelector())
                .withPolicyTypes("Ingress")
                .addNewIngress()
                .withFrom(peers)
                .endIngress()
                .endSpec()
                .build();
    }

    private static RoleBinding roleBinding(ObjectMeta metadata, List<TenantSpec.Owner> owners, String role) {
        List<Subject> subjects = owners.stream()
                .map(owner -> "ServiceAccount".equals(owner.kind)
                        ? new Subject(
                                null,
                                owner.kind,
                                owner.name,
                                requireNonNullElse(owner.namespace, metadata.getNamespace()))
                        : new Subject(RBAC, owner.kind, owner.name, null))
                .toList();
        return new RoleBindingBuilder()
                .withMetadata(metadata)
                .withNewRoleRef(RBAC, "ClusterRole", role)
                .withSubjects(subjects)
                .build();
    }

    /** The queries name the namespace, a checked DNS label, and never the tenant's id, which can be any text. */
    private static ConfigMap dashboard(ObjectMeta metadata) {
        String namespace = metadata.getNamespace();
        return new ConfigMapBuilder()
                .withNewMetadataLike(metadata)
                .addToLabels("grafana_dashboard", "1")
                .endMetadata()
                .addToData("emk-" + namespace + ".json", DASHBOARD.replace("@NAMESPACE@", namespace))
                .build();
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(FenceManifests.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
