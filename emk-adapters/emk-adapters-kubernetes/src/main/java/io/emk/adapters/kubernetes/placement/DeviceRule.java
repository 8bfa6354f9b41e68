package io.emk.adapters.kubernetes.placement;

import io.emk.adapters.kubernetes.internal.NodeTerms;
import io.emk.adapters.kubernetes.internal.scheduling.PaperPod;
import io.emk.adapters.kubernetes.internal.scheduling.Rule;
import io.emk.adapters.kubernetes.placement.DeviceSearch.Pick;
import io.emk.adapters.kubernetes.placement.DeviceSearch.Request;
import io.emk.adapters.kubernetes.placement.Devices.Offer;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.PodResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.AllocationResult;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Dynamic resource allocation, for a plan that only ever adds pods. */
final class DeviceRule implements Rule {
    private final Devices devices;
    private final DeviceRequests requests;
    private final Set<String> taken;
    /** Where the pods of each claim that this plan has allocated can run. */
    private final Map<String, Predicate<ClusterNode>> reachByClaim = new HashMap<>();

    private final Map<PaperPod, Needs> needsByPod = new HashMap<>();

    DeviceRule(Devices devices, PlacementSnapshotReader.DeviceSelectors selectors) {
        this.devices = devices;
        requests = new DeviceRequests(devices, selectors);
        taken = new HashSet<>(devices.allocated);
    }

    @Override
    public List<Check> checksFor(PaperPod pod, PodRequest request) {
        try {
            Needs needs = new Needs(pod);
            needsByPod.put(pod, needs);
            return needs.claims.isEmpty() && needs.amounts.isEmpty() ? List.of() : List.of(needs);
        } catch (IllegalArgumentException missing) {
            return List.of(new Never(refusal(String.valueOf(missing.getMessage()), "")));
        }
    }

    @Override
    public void moved(PaperPod pod, ClusterNode node, int change) {
        Needs needs = needsByPod.get(pod);
        if (needs == null) {
            return;
        }
        for (Pick pick : needs.search(node, this::isFree).run().orElseThrow()) {
            Offer offer = pick.offer();
            if (!pick.option().shares()) {
                taken.add(offer.id());
            }
            reachByClaim.merge(
                    pick.claim(),
                    it -> offer.node() == null
                            ? offer.reach().matches(it)
                            : it.name().equals(offer.node()),
                    Predicate::and);
        }
    }

    private boolean isFree(Offer offer) {
        return !offer.isDivisible() && !taken.contains(offer.id());
    }

    private static Rejection refusal(String summary, String detail) {
        return new Rejection(Cause.RESOURCES, summary, detail);
    }

    /** What one pod asks for. */
    private final class Needs implements Check {
        /** The requests of each claim, by its id. */
        final Map<String, List<Request>> claims = new LinkedHashMap<>();
        /** The request that each plain amount stands for, by its resource. */
        final Map<String, Request> amounts = new LinkedHashMap<>();

        Needs(PaperPod pod) {
            String own = pod.namespace + "/" + pod.slim.name() + " ";
            pod.rules.ties().deviceClaims().forEach(claim -> add(claim, pod.namespace, own + claim.getName()));
            Resources requested = pod.slim.request();
            for (String resource : requested.names()) {
                if (devices.classByResource.containsKey(resource) && requested.get(resource) > 0) {
                    amounts.put(resource, requests.of(own + resource, resource, requested.get(resource)));
                }
            }
        }

        private void add(PodResourceClaim reference, String namespace, String idIfNotMade) {
            String id = namespace + "/" + reference.getResourceClaimName();
            String template = namespace + "/" + reference.getResourceClaimTemplateName();
            ResourceClaim claim = devices.claims.get(id);
            AllocationResult allocation = claim == null ? null : Devices.allocationOf(claim);
            if (allocation != null) {
                reachByClaim.put(id, NodeTerms.of(allocation.getNodeSelector())::matches);
                claims.put(id, List.of());
            } else if (claim != null) {
                claims.put(id, requests.of(id, claim.getSpec()));
            } else if (reference.getResourceClaimName() == null && devices.templates.containsKey(template)) {
                claims.put(idIfNotMade, requests.of(idIfNotMade, devices.templates.get(template)));
            } else {
                throw new IllegalArgumentException(
                        reference.getResourceClaimName() == null
                                ? "no ResourceClaimTemplate " + template
                                : "no ResourceClaim " + id);
            }
        }

        @Override
        public @Nullable Rejection against(ClusterNode node) {
            for (String claim : claims.keySet()) {
                if (!reachByClaim.getOrDefault(claim, anywhere -> true).test(node)) {
                    return refusal("devices out of reach", claim);
                }
            }
            try {
                DeviceSearch search = search(node, DeviceRule.this::isFree);
                if (search.run().isPresent()) {
                    return null;
                } else if (search.gaveUp()) {
                    return refusal("not judged: too many ways to choose devices", "");
                }
                boolean divisibleWouldDo = devices.reachableFrom(node).stream().anyMatch(Offer::isDivisible)
                        && search(node, offer -> offer.isDivisible() || isFree(offer))
                                .run()
                                .isPresent();
                return refusal(
                        divisibleWouldDo ? "not judged: partitioned or shared devices" : "insufficient devices", "");
            } catch (IllegalArgumentException e) {
                return refusal("device selector failed", String.valueOf(e.getMessage()));
            }
        }

        DeviceSearch search(ClusterNode node, Predicate<Offer> isFree) {
            List<Request> open = new ArrayList<>();
            claims.forEach((claim, all) -> open.addAll(reachByClaim.containsKey(claim) ? List.of() : all));
            // A node that lists the resource has it from a device plug-in, and it is counted as any other is.
            amounts.forEach((resource, request) ->
                    open.addAll(node.allocatable().get(resource) > 0 ? List.of() : List.of(request)));
            return new DeviceSearch(open, open.isEmpty() ? List.of() : devices.reachableFrom(node), isFree);
        }
    }
}
