package io.emk.adapters.kubernetes.quota;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.RollingUpdateDeployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetSpec;
import io.fabric8.kubernetes.api.model.apps.StatefulSetStatus;
import io.fabric8.kubernetes.api.model.apps.StatefulSetUpdateStrategy;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobSpec;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Deployment, ReplicaSet, StatefulSet or Job. A refused pod is never stored, so only its workload knows of it.
 *
 * @param parent the uid of its controller, or empty
 * @param size how many pods it wants now
 * @param wokenFor the version of the quota for which it was last woken
 */
record Workload(
        String name,
        String uid,
        String parent,
        String created,
        long generation,
        int size,
        Template template,
        String wokenFor,
        Details details) {
    /** A quota can limit the number of pods like any other resource. */
    static final Resources ONE_POD = Resources.of("pods", 1);

    static final Resources ONE_CLAIM = Resources.of("persistentvolumeclaims", 1);
    static final String WOKEN_FOR = EmkApi.GROUP + "/woken-for-quota";

    private static final Pattern REQUESTED = Pattern.compile("exceeded quota: \\S+, requested: (\\S+), used");
    private static final Pattern INDEXES = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
    private static final Set<String> ROLLOUT_ENDINGS = Set.of("NewReplicaSetAvailable", "ProgressDeadlineExceeded");
    private static final Set<String> JOB_ENDINGS = Set.of("Complete", "Failed", "SuccessCriteriaMet", "FailureTarget");

    /** What only one kind has. */
    sealed interface Details {}

    /**
     * A Deployment's own facts.
     *
     * @param addsFirst whether a rolling update may remove no pod before it has added one
     * @param progressing whether it rolls its updates, and its last rollout has neither finished nor run out of time
     */
    record OfDeployment(int surge, boolean addsFirst, boolean paused, boolean progressing) implements Details {}

    /** The refusal gives the pod's request after admission, with any injected sidecar and runtime overhead. */
    record OfReplicaSet(long revision, boolean refused, Resources refusedRequest) implements Details {}

    /**
     * A StatefulSet's own facts.
     *
     * @param revision that of its present template, as its pods are labelled
     * @param updating whether a rolling update has yet to replace some of its pods
     * @param claims what each pod claims, by the name of the claim less its ordinal
     */
    record OfStatefulSet(
            boolean ordered, int firstOrdinal, String revision, boolean updating, Map<String, Resources> claims)
            implements Details {}

    /** With {@code waitsForLeaving}, a pod that is terminating is not replaced until it has ended. */
    record OfJob(int active, int succeeded, int failed, boolean waitsForLeaving) implements Details {}

    static @Nullable Workload of(Deployment deployment) {
        var spec = deployment.getSpec();
        int size = count(spec.getReplicas());
        RollingUpdateDeployment rolling =
                spec.getStrategy() == null ? null : spec.getStrategy().getRollingUpdate();
        int surge = rolling == null ? 0 : (int) Math.min(size, Math.ceil(pods(rolling.getMaxSurge(), size)));
        boolean addsFirst = rolling != null && surge > 0 && pods(rolling.getMaxUnavailable(), size) < 1;
        boolean paused = Boolean.TRUE.equals(spec.getPaused());
        boolean progressing = rolling != null && !paused && isUpdating(deployment);
        return of(deployment, size, spec.getTemplate(), new OfDeployment(surge, addsFirst, paused, progressing));
    }

    private static boolean isUpdating(Deployment deployment) {
        DeploymentStatus status = Objects.requireNonNullElseGet(deployment.getStatus(), DeploymentStatus::new);
        // This value means "no deadline", and the controller then keeps no condition that would show the update's end.
        if (count(deployment.getSpec().getProgressDeadlineSeconds()) == Integer.MAX_VALUE) {
            return count(status.getUpdatedReplicas()) < count(status.getReplicas());
        }
        return status.getConditions().stream()
                .noneMatch(it -> ROLLOUT_ENDINGS.contains(String.valueOf(it.getReason())));
    }

    static @Nullable Workload of(ReplicaSet set) {
        // Any refusal counts: the condition keeps its first message, though the quota may be the cause by now.
        Optional<String> refusal = Stream.ofNullable(set.getStatus())
                .flatMap(status -> status.getConditions().stream())
                .filter(it -> "FailedCreate".equals(it.getReason()) && "True".equals(it.getStatus()))
                .map(it -> String.valueOf(it.getMessage()))
                .findFirst();
        String revision = set.getMetadata().getAnnotations().getOrDefault("deployment.kubernetes.io/revision", "");
        Details details = new OfReplicaSet(
                revision.matches("\\d{1,18}") ? Long.parseLong(revision) : 0,
                refusal.isPresent(),
                refusal.map(Workload::requestedIn).orElse(Resources.NONE));
        return of(set, count(set.getSpec().getReplicas()), set.getSpec().getTemplate(), details);
    }

    static @Nullable Workload of(StatefulSet set) {
        var spec = set.getSpec();
        Map<String, Resources> claims = spec.getVolumeClaimTemplates().stream()
                .map(SlimClaim::of)
                .collect(Collectors.toUnmodifiableMap(
                        it -> it.name() + "-" + set.getMetadata().getName(),
                        it -> it.request().plus(ONE_CLAIM),
                        (first, again) -> first));
        StatefulSetStatus status = Objects.requireNonNullElseGet(set.getStatus(), StatefulSetStatus::new);
        Details details = new OfStatefulSet(
                !"Parallel".equals(spec.getPodManagementPolicy()),
                spec.getOrdinals() == null ? 0 : count(spec.getOrdinals().getStart()),
                requireNonNullElse(status.getUpdateRevision(), ""),
                isUpdating(spec, status),
                claims);
        return of(set, count(set.getSpec().getReplicas()), set.getSpec().getTemplate(), details);
    }

    private static boolean isUpdating(StatefulSetSpec spec, StatefulSetStatus status) {
        var strategy = Objects.requireNonNullElseGet(spec.getUpdateStrategy(), StatefulSetUpdateStrategy::new);
        int leftAlone = strategy.getRollingUpdate() == null
                ? 0
                : count(strategy.getRollingUpdate().getPartition());
        return !"OnDelete".equals(strategy.getType())
                && !Objects.equals(status.getCurrentRevision(), status.getUpdateRevision())
                && count(status.getUpdatedReplicas()) < count(spec.getReplicas()) - leftAlone;
    }

    static @Nullable Workload of(Job job) {
        JobSpec spec = job.getSpec();
        JobStatus status = Objects.requireNonNullElseGet(job.getStatus(), JobStatus::new);
        boolean ended = status.getConditions().stream()
                .anyMatch(it -> JOB_ENDINGS.contains(it.getType()) && "True".equals(it.getStatus()));
        boolean runsElsewhere =
                spec.getManagedBy() != null && !spec.getManagedBy().equals("kubernetes.io/job-controller");
        if (ended || runsElsewhere || Boolean.TRUE.equals(spec.getSuspend())) {
            return null;
        }
        int succeeded = count(status.getSucceeded());
        if (status.getUncountedTerminatedPods() != null) {
            succeeded += status.getUncountedTerminatedPods().getSucceeded().size();
        }
        int parallelism = count(spec.getParallelism());
        // A Job with no number of completions starts no pod once one has succeeded.
        int toDo = spec.getCompletions() != null
                ? spec.getCompletions() - succeeded - countIndexes(status.getFailedIndexes())
                : succeeded > 0 ? 0 : parallelism;
        Details details = new OfJob(
                count(status.getActive()),
                succeeded,
                count(status.getFailed()),
                "Failed".equals(spec.getPodReplacementPolicy()) || spec.getPodFailurePolicy() != null);
        return of(job, Math.min(parallelism, toDo), spec.getTemplate(), details);
    }

    /** Returns whether its own status says so. */
    boolean wasRefusedByAQuota() {
        return details instanceof OfReplicaSet set && !set.refusedRequest().isEmpty();
    }

    private static @Nullable Workload of(
            HasMetadata object, int size, @Nullable PodTemplateSpec template, Details details) {
        ObjectMeta metadata = object.getMetadata();
        SlimPod.Owner parent = SlimPod.Owner.of(object);
        // Most ReplicaSets are old revisions, which want no pods.
        boolean wantsPods = (size > 0 || parent == null) && template != null && template.getSpec() != null;
        return object.isMarkedForDeletion()
                ? null
                : new Workload(
                        // Its pods and ReplicaSets name it too, and share these strings.
                        SlimPod.shared(metadata.getName()),
                        SlimPod.shared(metadata.getUid()),
                        parent == null ? "" : parent.uid(),
                        String.valueOf(metadata.getCreationTimestamp()),
                        requireNonNullElse(metadata.getGeneration(), 0L),
                        size,
                        wantsPods ? Template.of(Objects.requireNonNull(template).getSpec()) : Template.EMPTY,
                        metadata.getAnnotations().getOrDefault(WOKEN_FOR, ""),
                        details);
    }

    private static double pods(@Nullable IntOrString amount, int size) {
        if (amount == null || amount.getIntVal() != null) {
            return amount == null ? 0 : amount.getIntVal();
        }
        return size * Double.parseDouble(amount.getStrVal().replace("%", "")) / 100;
    }

    /** Counts a list like {@code 1,3-5}. An index that has failed for good is never run again. */
    private static int countIndexes(@Nullable String list) {
        return INDEXES.matcher(requireNonNullElse(list, ""))
                .results()
                .mapToInt(it ->
                        it.group(2) == null ? 1 : Integer.parseInt(it.group(2)) - Integer.parseInt(it.group(1)) + 1)
                .sum();
    }

    /** Returns the requests that a quota's refusal names, or nothing for any other message. */
    static Resources requestedIn(String refusal) {
        Matcher list = REQUESTED.matcher(refusal);
        Resources requested = Resources.NONE;
        try {
            for (String entry : list.find() ? list.group(1).split(",", Amounts.MOST_NAMES) : new String[0]) {
                String key = entry.substring(0, Math.max(0, entry.indexOf('=')));
                requested = requested.with(key, Quantities.parseRoundingUp(key, entry.substring(key.length() + 1)));
            }
            return requested;
        } catch (IllegalArgumentException | IndexOutOfBoundsException otherWording) {
            return Resources.NONE;
        }
    }

    private static int count(@Nullable Integer field) {
        return field == null ? 0 : field;
    }
}
