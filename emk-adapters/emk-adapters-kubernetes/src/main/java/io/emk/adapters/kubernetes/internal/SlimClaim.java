package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import java.util.List;
import java.util.Objects;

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
        var spec = Objects.requireNonNullElseGet(claim.getSpec(), PersistentVolumeClaimSpec::new);
        String name = claim.getMetadata() == null ? null : claim.getMetadata().getName();
        List<String> modes = spec.getAccessModes();
        return new SlimClaim(
                requireNonNullElse(name, ""),
                Amounts.read(
                        spec.getResources() == null ? null : spec.getResources().getRequests()),
                modes.contains("ReadWriteMany") || modes.contains("ReadOnlyMany"));
    }
}
