package io.emk.adapters.kubernetes.internal.scheduling;

import static java.util.Objects.requireNonNullElseGet;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.NodeTerms;
import io.emk.adapters.kubernetes.internal.Selectors;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeSpec;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What the scheduler needs of a PersistentVolume.
 *
 * @param driver the CSI driver that attaches it, or empty
 * @param reservedFor the {@code namespace/name} of the claim that it is bound to or kept for, or empty
 * @param usable false once it is released, has failed or is being deleted
 */
record SlimVolume(
        String name,
        String storageClass,
        long bytes,
        List<String> accessModes,
        boolean isBlock,
        Map<String, String> labels,
        NodeTerms affinity,
        String driver,
        String reservedFor,
        boolean usable) {
    /** Older volumes state their place in these labels. Each stands beside the name that nodes have for it today. */
    private static final Map<String, String> PLACE_LABELS = Map.of(
            "topology.kubernetes.io/zone", "topology.kubernetes.io/zone",
            "topology.kubernetes.io/region", "topology.kubernetes.io/region",
            "failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone",
            "failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region");

    static SlimVolume of(PersistentVolume volume) {
        PersistentVolumeSpec spec = requireNonNullElseGet(volume.getSpec(), PersistentVolumeSpec::new);
        ObjectReference claim = spec.getClaimRef();
        String phase = volume.getStatus() == null ? null : volume.getStatus().getPhase();
        return new SlimVolume(
                volume.getMetadata().getName(),
                SlimPod.shared(spec.getStorageClassName()),
                Amounts.read(spec.getCapacity()).get(Resources.DISK),
                spec.getAccessModes(),
                "Block".equals(spec.getVolumeMode()),
                Map.copyOf(volume.getMetadata().getLabels()),
                NodeTerms.of(
                        spec.getNodeAffinity() == null
                                ? null
                                : spec.getNodeAffinity().getRequired()),
                SlimPod.shared(
                        spec.getCsi() == null
                                ? volume.getMetadata().getAnnotations().get("pv.kubernetes.io/migrated-to")
                                : spec.getCsi().getDriver()),
                claim == null ? "" : claim.getNamespace() + "/" + claim.getName(),
                !volume.isMarkedForDeletion() && !"Released".equals(phase) && !"Failed".equals(phase));
    }

    boolean isReachableFrom(ClusterNode node) {
        return affinity.matches(node) && (labels.isEmpty() || isInPlaceOf(node.labels()));
    }

    /** Returns whether it is what a claim asks for, wherever it is and whoever has it. */
    boolean suits(SlimClaim claim) {
        SlimClaim.Terms terms = claim.terms();
        return usable
                && bytes >= claim.request().get(Resources.DISK)
                && isBlock == terms.isBlock()
                && accessModes.containsAll(terms.accessModes())
                && (terms.selector() == null || Selectors.matches(terms.selector(), labels));
    }

    private boolean isInPlaceOf(Map<String, String> ofNode) {
        if (Collections.disjoint(ofNode.keySet(), PLACE_LABELS.keySet())) {
            return true; // A cluster with a single zone need not name it.
        }
        return PLACE_LABELS.entrySet().stream().allMatch(label -> {
            String places = labels.get(label.getKey());
            String own = ofNode.getOrDefault(label.getKey(), ofNode.getOrDefault(label.getValue(), ""));
            return places == null || List.of(places.split("__", -1)).contains(own);
        });
    }
}
