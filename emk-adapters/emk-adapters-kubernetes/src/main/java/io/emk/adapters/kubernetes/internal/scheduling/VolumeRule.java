package io.emk.adapters.kubernetes.internal.scheduling;

import static java.util.Objects.requireNonNull;

import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a pod's claims can be bound and attached. */
final class VolumeRule implements Rule {
    /** A claim as one pod mounts it. Its id is {@code namespace/name}, and the claim is null if there is none of that name. */
    private record Mount(String id, @Nullable SlimClaim claim) {}

    /** A claim that a pod on paper has got a volume for. */
    private record Planned(String node, VolumeSupply.Share share) {}

    private record Mounts(VolumeRule rule, List<Mount> mounts) implements Check {
        @Override
        public @Nullable Rejection against(ClusterNode node) {
            return rule.against(mounts, node);
        }
    }

    private final Storage storage;
    private final VolumeSupply supply;
    private final Map<String, Integer> usersByClaim = new HashMap<>();
    private final Map<String, Planned> plannedByClaim = new HashMap<>();
    /** The users of each claim, by node and driver. */
    private final Map<List<String>, Map<String, Integer>> attached = new HashMap<>();

    VolumeRule(Storage storage) {
        this.storage = storage;
        supply = new VolumeSupply(storage);
    }

    @Override
    public List<Check> checksFor(PaperPod pod, PodRequest request) {
        List<Mount> mounts = mountsOf(pod, !pod.slim.node().isEmpty());
        return mounts.isEmpty() ? List.of() : List.of(new Mounts(this, mounts));
    }

    @Override
    public void moved(PaperPod pod, ClusterNode node, int change) {
        for (Mount mount : mountsOf(pod, !pod.slim.node().isEmpty() && !pod.runsOn(node))) {
            SlimClaim claim = mount.claim();
            if (claim == null) {
                continue;
            }
            Tally.add(usersByClaim, mount.id(), change);
            Tally.add(
                    attached.computeIfAbsent(List.of(node.name(), driverOf(claim)), first -> new HashMap<>()),
                    mount.id(),
                    change);
            if (!usersByClaim.containsKey(mount.id())) {
                forget(mount.id());
            } else if (change > 0 && !pod.runsOn(node)) {
                plan(mount.id(), claim, node);
            }
        }
    }

    /** Returns them smallest first, as the scheduler binds them. A pod that moves is replaced, and so are its ephemeral claims. */
    private List<Mount> mountsOf(PaperPod pod, boolean moves) {
        if (!Storage.isNeededBy(pod.slim)) {
            return List.of();
        }
        List<Mount> mounts = new ArrayList<>();
        pod.slim.claims().stream()
                .distinct()
                .map(name -> pod.namespace + "/" + name)
                .forEach(id -> mounts.add(new Mount(id, storage.claims.get(id))));
        pod.rules.ties().ephemeralClaims().forEach((volume, template) -> {
            String id = "%s/%s-%s".formatted(pod.namespace, pod.slim.name(), volume);
            mounts.add(new Mount(id, moves ? template : storage.claims.getOrDefault(id, template)));
        });
        mounts.removeIf(it -> storage.isLeftOut()
                && (it.claim() == null || it.claim().volume().isEmpty()));
        mounts.sort(Comparator.comparingLong((Mount it) ->
                        it.claim() == null ? 0 : it.claim().request().get(Resources.DISK))
                .thenComparing(Mount::id));
        return mounts;
    }

    private @Nullable Rejection against(List<Mount> mounts, ClusterNode node) {
        // Each claim holds its volume while the next is tried, so that two cannot count on the same one.
        List<String> tried = new ArrayList<>();
        try {
            for (Mount mount : mounts) {
                SlimClaim claim = mount.claim();
                Rejection rejection =
                        claim == null ? refusal("no claim " + mount.id(), "") : against(mount.id(), claim, node, tried);
                if (rejection != null) {
                    return rejection;
                }
            }
            return againstAttaching(mounts, node);
        } finally {
            tried.forEach(this::forget);
        }
    }

    private @Nullable Rejection against(String id, SlimClaim claim, ClusterNode node, List<String> tried) {
        if (claim.terminating()) {
            return refusal("claim being deleted", id);
        }
        if (claim.terms().accessModes().contains("ReadWriteOncePod") && usersByClaim.containsKey(id)) {
            return refusal("claim in use by another pod", id);
        }
        if (!claim.volume().isEmpty()) {
            SlimVolume volume = storage.volumes.get(claim.volume());
            return volume == null
                    ? refusal("no PersistentVolume " + claim.volume(), "")
                    : unless(volume.isReachableFrom(node), id);
        }
        StorageClass storageClass = storage.classOf(claim);
        if (storageClass == null || !"WaitForFirstConsumer".equals(storageClass.getVolumeBindingMode())) {
            // A template has no name. Its claim binds by itself once the pod exists, but perhaps where only some nodes
            // reach it.
            boolean willBind =
                    claim.name().isEmpty() && storageClass != null && storage.provisionsForAllNodes(storageClass);
            return willBind ? null : refusal("claim not bound yet", id);
        }
        if (!claim.selectedNode().isEmpty()) {
            return unless(claim.selectedNode().equals(node.name()), id);
        }
        Planned planned = plannedByClaim.get(id);
        if (planned != null) {
            SlimVolume volume = planned.share().volume();
            return unless(
                    volume == null
                            ? (claim.shared() && VolumeSupply.isAllowed(storageClass, node))
                                    || planned.node().equals(node.name())
                            : volume.isReachableFrom(node),
                    id);
        }
        tried.add(id);
        plan(id, claim, node);
        return plannedByClaim.containsKey(id) ? null : refusal("no volume to be had", id);
    }

    private @Nullable Rejection againstAttaching(List<Mount> mounts, ClusterNode node) {
        Map<List<String>, Integer> added = new HashMap<>();
        for (Mount mount : mounts) {
            List<String> key = List.of(node.name(), driverOf(requireNonNull(mount.claim())));
            Set<String> present = attached.getOrDefault(key, Map.of()).keySet();
            int limit = storage.attachLimits.getOrDefault(key, Integer.MAX_VALUE);
            if (!present.contains(mount.id()) && present.size() + added.merge(key, 1, Integer::sum) > limit) {
                return refusal("too many volumes", "at most %d of %s".formatted(limit, key.get(1)));
            }
        }
        return null;
    }

    /** Gives a claim a volume for a node, if it has none and there is one. */
    private void plan(String id, SlimClaim claim, ClusterNode node) {
        StorageClass storageClass = storage.classOf(claim);
        if (storageClass != null && claim.volume().isEmpty() && !plannedByClaim.containsKey(id)) {
            VolumeSupply.Share share = supply.find(id, claim, storageClass, node);
            if (share != null) {
                supply.take(share, 1);
                plannedByClaim.put(id, new Planned(node.name(), share));
            }
        }
    }

    private void forget(String id) {
        Planned planned = plannedByClaim.remove(id);
        if (planned != null) {
            supply.take(planned.share(), -1);
        }
    }

    private String driverOf(SlimClaim claim) {
        SlimVolume volume = storage.volumes.get(claim.volume());
        StorageClass storageClass = storage.classOf(claim);
        return volume != null ? volume.driver() : storageClass == null ? "" : Storage.driverOf(storageClass);
    }

    private static @Nullable Rejection unless(boolean isReachable, String claim) {
        return isReachable ? null : refusal("volume out of reach", claim);
    }

    private static Rejection refusal(String summary, String detail) {
        return new Rejection(Cause.VOLUMES, summary, detail);
    }
}
