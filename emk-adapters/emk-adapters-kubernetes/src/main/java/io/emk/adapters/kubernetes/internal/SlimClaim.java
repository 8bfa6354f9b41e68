package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.emk.adapters.kubernetes.Informers;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the decisions need of a PersistentVolumeClaim.
 *
 * @param volume the PersistentVolume that it is bound to, or empty
 * @param selectedNode the node for which its volume is being made, or empty
 */
public record SlimClaim(
        String name, Resources request, Terms terms, String volume, String selectedNode, boolean terminating) {
    private static final Twins<Terms> TERMS = new Twins<>();

    /**
     * The kind of volume that it asks for.
     *
     * @param storageClass null for the default class
     */
    public record Terms(
            @Nullable String storageClass,
            List<String> accessModes,
            boolean isBlock,
            @Nullable LabelSelector selector) {}

    /** Returns the cluster's claims. */
    public static Index<SlimClaim> index(Informers informers) {
        return Index.of(informers, PersistentVolumeClaim.class, SlimClaim::of);
    }

    /** Strips a claim, or a template of one. */
    public static SlimClaim of(PersistentVolumeClaim claim) {
        var spec = requireNonNullElseGet(claim.getSpec(), PersistentVolumeClaimSpec::new);
        ObjectMeta metadata = requireNonNullElseGet(claim.getMetadata(), ObjectMeta::new);
        return new SlimClaim(
                requireNonNullElse(metadata.getName(), ""),
                Amounts.read(
                        spec.getResources() == null ? null : spec.getResources().getRequests()),
                TERMS.of(new Terms(
                        spec.getStorageClassName(),
                        spec.getAccessModes(),
                        "Block".equals(spec.getVolumeMode()),
                        spec.getSelector())),
                requireNonNullElse(spec.getVolumeName(), ""),
                SlimPod.shared(metadata.getAnnotations().get("volume.kubernetes.io/selected-node")),
                metadata.getDeletionTimestamp() != null);
    }

    /** Returns whether pods on several nodes can mount it. */
    public boolean shared() {
        return terms.accessModes.contains("ReadWriteMany") || terms.accessModes.contains("ReadOnlyMany");
    }
}
