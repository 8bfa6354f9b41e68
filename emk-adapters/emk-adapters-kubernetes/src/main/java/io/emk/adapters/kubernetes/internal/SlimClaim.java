package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;

/**
 * What the decisions need of a PersistentVolumeClaim.
 *
 * @param shared whether pods on several nodes can mount it
 */
public record SlimClaim(String name, Resources request, boolean shared) {
    /** Returns the cluster's claims. */
    public static Index<SlimClaim> index(Informers informers) {
        return Index.of(informers, PersistentVolumeClaim.class, SlimClaim::of);
    }

    /** Strips a claim, or a template of one. */
    public static SlimClaim of(PersistentVolumeClaim claim) {
        var spec = claim.getSpec();
        return new SlimClaim(
                claim.getMetadata() == null
                        ? ""
                        : requireNonNullElse(claim.getMetadata().getName(), ""),
                spec == null || spec.getResources() == null
                        ? Resources.NONE
                        : Amounts.read(spec.getResources().getRequests()),
                spec != null
                        && (spec.getAccessModes().contains("ReadWriteMany")
                                || spec.getAccessModes().contains("ReadOnlyMany")));
    }
}
