package io.emk.adapters.kubernetes.quota;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pod or claim that is being created or enlarged.
 *
 * @param request what it adds to the namespace's use
 * @param whole what it requests in all
 * @param controller the uid of its controller, or empty
 * @param sameAgain is the same for each try, though a controller gives each a new name
 * @param subject what an Event about it is attached to
 */
record Arrival(
        String namespace,
        String name,
        String uid,
        boolean isPod,
        Resources request,
        Resources whole,
        String controller,
        String sameAgain,
        SlimPod.Owner subject) {
    /** Returns nothing for an object of another kind, and for an update that asks for no more. */
    static Optional<Arrival> of(HasMetadata object, @Nullable HasMetadata before) {
        Resources whole = requestOf(object);
        Resources more = before == null ? whole : whole.minus(requestOf(before));
        if (more.names().stream().allMatch(it -> more.get(it) == 0)) {
            return Optional.empty();
        }
        ObjectMeta metadata = object.getMetadata();
        // An object that exists asks for itself. Its controller's count of missing pods does not include it.
        SlimPod.Owner owner = before == null ? SlimPod.Owner.of(object) : null;
        String name = requireNonNullElse(metadata.getName(), "");
        String stem = before == null && metadata.getGenerateName() != null ? metadata.getGenerateName() + more : name;
        String namespace = metadata.getNamespace();
        String uid = requireNonNullElse(metadata.getUid(), "");
        // An object that is refused is never stored, so its Event must not name a uid.
        SlimPod.Owner itself =
                new SlimPod.Owner(object.getApiVersion(), object.getKind(), name, before == null ? "" : uid);
        return Optional.of(new Arrival(
                namespace,
                name,
                uid,
                object instanceof Pod,
                more,
                whole,
                owner == null ? "" : owner.uid(),
                object.getKind() + "/" + stem,
                requireNonNullElse(owner, itself)));
    }

    boolean isStored(ClusterView cluster) {
        if (!isPod) {
            SlimClaim claim = cluster.claims.getAnnounced(namespace, name);
            return claim != null && whole.fitsIn(claim.request().plus(Workload.ONE_CLAIM));
        }
        SlimPod pod = cluster.pods.getAnnounced(namespace, name);
        return pod != null
                && pod.uid().equals(uid)
                && whole.fitsIn(pod.request().plus(Workload.ONE_POD));
    }

    private static Resources requestOf(HasMetadata object) {
        if (object instanceof PersistentVolumeClaim claim) {
            return SlimClaim.of(claim).request().plus(Workload.ONE_CLAIM);
        }
        return object instanceof Pod pod ? Pods.request(pod).plus(Workload.ONE_POD) : Resources.NONE;
    }
}
