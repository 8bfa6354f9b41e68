package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import io.emk.adapters.spec.internal.TenantSpec;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the traffic that the NetworkPolicy of an isolated tenant would cut off. */
record FencedTraffic(UnwatchedKinds others, Consumer<Finding> found) {
    private record Endpoint(String name, boolean external) {
        static @Nullable Endpoint of(Service service) {
            String type = String.valueOf(service.getSpec().getType());
            return type.equals("ExternalName")
                    ? null
                    : new Endpoint(nameOf(service), type.equals("NodePort") || type.equals("LoadBalancer"));
        }
    }

    void check(Seat seat) {
        TenantSpec.Isolation isolation = seat.member.isolation();
        if (isolation == null || Boolean.FALSE.equals(isolation.networkPolicy)) {
            return;
        }
        String namespace = seat.namespace;
        // Policies add up, so one that is there already may let the traffic in.
        boolean certain = others.in(namespace, NetworkPolicy.class, NetworkPolicy::new, FencedTraffic::ifItAdmits)
                .isEmpty();
        boolean bare = isolation.allowFrom == null || isolation.allowFrom.isEmpty();
        for (Endpoint service : others.in(namespace, Service.class, Service::new, Endpoint::of)) {
            if (service.external()) {
                found.accept(
                        new Finding(
                                certain,
                                namespace + "/" + service.name(),
                                "Isolation would fence this Service off from clients outside the cluster. Add a NetworkPolicy that admits them, or set isolation.networkPolicy to false."));
            } else if (bare) {
                found.accept(
                        new Finding(
                                false,
                                namespace + "/" + service.name(),
                                "Isolation would fence this Service off from other namespaces. Name any that use it in isolation.allowFrom."));
            }
        }
        for (String ingress :
                bare ? others.in(namespace, Ingress.class, Ingress::new, FencedTraffic::nameOf) : List.<String>of()) {
            found.accept(
                    new Finding(
                            certain,
                            namespace + "/" + ingress,
                            "Isolation would fence this Ingress off from its pods. Name the namespace of the ingress controller in isolation.allowFrom."));
        }
    }

    private static @Nullable String ifItAdmits(NetworkPolicy policy) {
        boolean admits =
                policy.getSpec() != null && !policy.getSpec().getIngress().isEmpty();
        return admits && !nameOf(policy).equals(EmkApi.MANAGER) ? nameOf(policy) : null;
    }

    private static String nameOf(HasMetadata object) {
        return object.getMetadata().getName();
    }
}
