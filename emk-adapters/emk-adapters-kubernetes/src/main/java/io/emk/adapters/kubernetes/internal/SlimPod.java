package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.emk.model.types.Resources;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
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
 * @param rules null unless somebody has asked for the {@linkplain #indexWithRules index with rules}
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
        List<String> claims,
        @Nullable PodRules rules) {

    private static final String MIRROR_POD = "kubernetes.io/config.mirror";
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

        /** Returns enough of it to attach an Event to. */
        public HasMetadata asSubject(String namespace) {
            GenericKubernetesResource subject = Requests.named(new GenericKubernetesResource(), namespace, name);
            subject.setApiVersion(apiVersion);
            subject.setKind(kind);
            subject.getMetadata().setUid(uid);
            return subject;
        }
    }

    /** Returns the cluster's pods that have not finished. */
    public static Index<SlimPod> index(Informers informers) {
        AtomicBoolean keepsRules = keepsRules(informers);
        return Index.of(informers, Pod.class, pod -> Pods.isFinished(pod) ? null : of(pod, keepsRules.get()));
    }

    /**
     * Returns the same index, whose pods have their {@link #rules} from now on. If other features have filled it without, the
     * pods are listed once more. One that is no longer listed stays without rules until the watch reports that it has gone.
     */
    public static Index<SlimPod> indexWithRules(Informers informers) {
        keepsRules(informers).set(true);
        Index<SlimPod> pods = index(informers);
        pods.renew(pod -> pod.rules() == null);
        return pods;
    }

    /** Strips a pod, without its rules. */
    public static SlimPod of(Pod pod) {
        return of(pod, false);
    }

    /** Strips a pod. */
    public static SlimPod of(Pod pod, boolean withRules) {
        ObjectMeta metadata = pod.getMetadata();
        PodSpec spec = Objects.requireNonNullElseGet(pod.getSpec(), PodSpec::new);
        boolean nodeAgent = metadata.getAnnotations().containsKey(MIRROR_POD)
                || metadata.getOwnerReferences().stream().anyMatch(owner -> "DaemonSet".equals(owner.getKind()));
        return new SlimPod(
                requireNonNullElse(metadata.getName(), ""),
                requireNonNullElse(metadata.getUid(), ""),
                shared(spec.getNodeName()),
                shared(Pods.pinnedTo(spec)),
                REQUESTS.of(Pods.request(pod)),
                PodShape.of(spec).unrequested(),
                metadata.getCreationTimestamp() == null
                        ? 0
                        : Instant.parse(metadata.getCreationTimestamp()).getEpochSecond(),
                Readiness.isPodReady(pod),
                pod.isMarkedForDeletion() ? Instant.parse(metadata.getDeletionTimestamp()) : null,
                !"Always".equals(requireNonNullElse(spec.getRestartPolicy(), "Always")),
                requireNonNullElse(spec.getPriority(), 0),
                Owner.of(pod),
                LABELS.of(metadata.getLabels().entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(it -> shared(it.getKey()), it -> shared(it.getValue())))),
                nodeAgent,
                spec.getVolumes().stream().anyMatch(SlimPod::isShared),
                Pods.claims(pod),
                withRules ? PodRules.of(pod, spec) : null);
    }

    /** Returns the pod as the owner of itself, which is all that a bare pod has. */
    public Owner itself() {
        return new Owner("v1", "Pod", name, uid);
    }

    /** Returns its controller, or if it has none, {@link #itself}. */
    public Owner owner() {
        return controller == null ? itself() : controller;
    }

    /** Returns whether it has been deleted, and is on its way out. */
    public boolean terminating() {
        return goneBy != null;
    }

    /** Returns whether it has resource claims. That is known only with its {@link #rules}. */
    public boolean hasDeviceClaims() {
        return rules != null && !rules.ties().deviceClaims().isEmpty();
    }

    /** Starts the model's view of it, with no constraints yet. */
    public PodRequest.Builder toRequest(String namespace) {
        return PodRequest.builder(namespace, name)
                .requests(request)
                .nodeAgent(nodeAgent)
                .sharesStorage(sharesStorage);
    }

    private static AtomicBoolean keepsRules(Informers informers) {
        return informers.shared(PodRules.class, AtomicBoolean::new);
    }

    private static boolean isShared(Volume volume) {
        return volume.getHostPath() != null
                || volume.getNfs() != null
                || volume.getCephfs() != null
                || volume.getGlusterfs() != null
                || volume.getAzureFile() != null;
    }

    /** Returns the one copy of a text, since the pods of a workload repeat most of theirs. */
    public static String shared(@Nullable String text) {
        return text == null ? "" : text.intern();
    }
}
