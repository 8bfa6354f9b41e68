package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.emk.model.types.Resources;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the decisions need of a pod that has not finished.
 *
 * @param node empty until it is scheduled
 * @param pinnedTo the only node that it can be scheduled on, as with a DaemonSet's pod; or empty
 * @param unrequested see {@link PodShape#unrequested}
 * @param created in seconds since the epoch
 * @param goneBy when its grace period ends, if it is terminating
 * @param runsToAnEnd whether it is work that finishes, as a Job's pod is
 * @param nodeAgent whether it is a DaemonSet's pod or a mirror pod
 * @param sharesStorage whether it mounts a volume, other than a claim, that other pods can reach
 * @param claims the PersistentVolumeClaims that it mounts
 */
public record SlimPod(
        String name,
        String uid,
        String node,
        String pinnedTo,
        Resources request,
        List<String> unrequested,
        long created,
        boolean ready,
        @Nullable Instant goneBy,
        boolean runsToAnEnd,
        int priority,
        @Nullable Owner controller,
        Map<String, String> labels,
        boolean nodeAgent,
        boolean sharesStorage,
        List<String> claims) {

    private static final Twins<Resources> REQUESTS = new Twins<>();
    private static final Twins<Map<String, String>> LABELS = new Twins<>();
    private static final Twins<Owner> OWNERS = new Twins<>();

    /** The controller of an object. */
    public record Owner(String apiVersion, String kind, String name, String uid) {
        /** Returns an object's controller, if it has one. */
        public static @Nullable Owner of(HasMetadata object) {
            return object.getMetadata().getOwnerReferences().stream()
                    .filter(it -> Boolean.TRUE.equals(it.getController()))
                    .map(it -> new Owner(
                            shared(it.getApiVersion()),
                            shared(it.getKind()),
                            shared(it.getName()),
                            shared(it.getUid())))
                    .findFirst()
                    .map(OWNERS::of)
                    .orElse(null);
        }
    }

    /** Returns the cluster's pods that have not finished. */
    public static Index<SlimPod> index(Informers informers) {
        return Index.of(informers, Pod.class, Pod::new, pod -> Pods.isFinished(pod) ? null : of(pod));
    }

    /** Strips a pod. */
    public static SlimPod of(Pod pod) {
        ObjectMeta metadata = pod.getMetadata();
        PodSpec spec = Objects.requireNonNullElseGet(pod.getSpec(), PodSpec::new);
        PodRequest placed = NodeViews.runningPod(pod).build();
        return new SlimPod(
                placed.name(),
                requireNonNullElse(metadata.getUid(), ""),
                shared(spec.getNodeName()),
                shared(Pods.pinnedTo(spec)),
                REQUESTS.of(placed.requests()),
                PodShape.of(spec).unrequested(),
                metadata.getCreationTimestamp() == null
                        ? 0
                        : Instant.parse(metadata.getCreationTimestamp()).getEpochSecond(),
                pod.getStatus() != null
                        && pod.getStatus().getConditions().stream()
                                .anyMatch(it -> "Ready".equals(it.getType()) && "True".equals(it.getStatus())),
                pod.isMarkedForDeletion() ? Instant.parse(metadata.getDeletionTimestamp()) : null,
                !"Always".equals(requireNonNullElse(spec.getRestartPolicy(), "Always")),
                requireNonNullElse(spec.getPriority(), 0),
                Owner.of(pod),
                LABELS.of(metadata.getLabels().entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(it -> shared(it.getKey()), it -> shared(it.getValue())))),
                placed.nodeAgent(),
                placed.sharesStorage(),
                Pods.claims(pod));
    }

    /** Returns whether it has been deleted, and is on its way out. */
    public boolean terminating() {
        return goneBy != null;
    }

    /** The pods of one workload repeat most of their text. */
    private static String shared(@Nullable String text) {
        return text == null ? "" : text.intern();
    }
}
