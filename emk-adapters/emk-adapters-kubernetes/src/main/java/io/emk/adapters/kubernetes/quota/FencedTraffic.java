package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.spec.internal.TenantSpec;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import org.jspecify.annotations.Nullable;

/** Finds the traffic that the NetworkPolicy of an isolated tenant would cut off. */
final class FencedTraffic {
    private static final String FROM_OUTSIDE =
            "Isolation would fence this Service off from clients outside the cluster. Add a NetworkPolicy that admits them, or set isolation.networkPolicy to false.";
    private static final String FROM_NAMESPACES =
            "Isolation would fence this Service off from other namespaces. Name any that use it in isolation.allowFrom.";
    private static final String FROM_INGRESS =
            "Isolation would fence this Ingress off from its pods. Name the namespace of the ingress controller in isolation.allowFrom.";

    private FencedTraffic() {}

    private record Endpoint(String name, boolean external) {
        static @Nullable Endpoint of(Service service) {
            String type = String.valueOf(service.getSpec().getType());
            return type.equals("ExternalName")
                    ? null
                    : new Endpoint(nameOf(service), type.equals("NodePort") || type.equals("LoadBalancer"));
        }
    }

    static void check(Inspection inspection, Seat seat) {
        TenantSpec.Isolation isolation = seat.member.isolation();
        if (isolation == null || Boolean.FALSE.equals(isolation.networkPolicy)) {
            return;
        }
        String namespace = seat.namespace;
        // Policies add up, so one that is there already may let the traffic in.
        boolean certain = inspection
                .in(namespace, NetworkPolicy.class, FencedTraffic::ifItAdmits)
                .isEmpty();
        boolean bare = isolation.allowFrom == null || isolation.allowFrom.isEmpty();
        for (Endpoint service : inspection.in(namespace, Service.class, Endpoint::of)) {
            if (service.external()) {
                inspection.report(certain, namespace + "/" + service.name(), FROM_OUTSIDE);
            } else if (bare) {
                inspection.report(false, namespace + "/" + service.name(), FROM_NAMESPACES);
            }
        }
        if (bare) {
            inspection
                    .in(namespace, Ingress.class, FencedTraffic::nameOf)
                    .forEach(ingress -> inspection.report(certain, namespace + "/" + ingress, FROM_INGRESS));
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
