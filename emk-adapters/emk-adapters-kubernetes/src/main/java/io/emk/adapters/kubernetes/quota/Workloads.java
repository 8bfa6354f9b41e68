package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.BlockedPods;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.LimitRangeItem;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStrategy;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.ReplicaSetCondition;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobSpec;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads demand that has no pods yet. A refused pod is never stored, so only its workload knows of it. */
final class Workloads {
    static final List<Class<? extends HasMetadata>> KINDS = List.of(ReplicaSet.class, StatefulSet.class, Job.class);

    /** A quota can limit the number of pods like any other resource. */
    static final Resources ONE_POD = Resources.of("pods", 1);

    private static final Pattern REQUESTED = Pattern.compile("exceeded quota: \\S+, requested: (\\S+), used");
    private static final Set<String> JOB_ENDINGS = Set.of("Complete", "Failed", "SuccessCriteriaMet", "FailureTarget");

    private Workloads() {}

    /** Returns how many pods a workload of one of the {@link #KINDS} should have created by now and has not. */
    static int missingPods(HasMetadata workload) {
        if (workload.isMarkedForDeletion()) {
            return 0;
        }
        int missing = 0;
        if (workload instanceof ReplicaSet set && failure(set).isPresent()) {
            missing = count(set.getSpec().getReplicas()) - count(set.getStatus().getReplicas());
        } else if (workload instanceof StatefulSet set) {
            missing = missingPods(set);
        } else if (workload instanceof Job job) {
            missing = missingPods(job.getSpec(), job.getStatus() == null ? new JobStatus() : job.getStatus());
        }
        return Math.max(0, missing);
    }

    /** Returns a workload's missing pods, if any, given the namespace's {@link #defaultRequests}. */
    static Optional<BlockedWorkload> blocked(HasMetadata workload, Resources defaults) {
        int missing = missingPods(workload);
        return missing == 0
                ? Optional.empty()
                : Optional.of(new BlockedWorkload(workload, new BlockedPods(eachPod(workload, defaults), missing)));
    }

    /** Returns the pods that a rolling update would add before it removes any. */
    static Resources surge(Deployment deployment, Resources defaults) {
        DeploymentStrategy strategy = deployment.getSpec().getStrategy();
        int replicas = count(deployment.getSpec().getReplicas());
        if (strategy == null || strategy.getRollingUpdate() == null || replicas == 0) {
            return Resources.NONE;
        }
        IntOrString surge = strategy.getRollingUpdate().getMaxSurge();
        long pods = surge.getIntVal() != null
                ? surge.getIntVal()
                : (long) Math.ceil(
                        replicas * Double.parseDouble(surge.getStrVal().replace("%", "")) / 100);
        return request(deployment.getSpec().getTemplate(), defaults).times(Math.min(pods, replicas));
    }

    /** Returns what a namespace's LimitRanges give a container that requests nothing. */
    static Resources defaultRequests(List<LimitRange> ranges) {
        Resources defaults = Resources.NONE;
        for (LimitRange range : ranges) {
            for (LimitRangeItem item : range.getSpec().getLimits()) {
                if ("Container".equals(item.getType())) {
                    defaults = defaults.max(Amounts.read(item.getDefaultRequest()));
                }
            }
        }
        return defaults;
    }

    /** Returns the disk that a claim, or a template of one, asks for. */
    static Resources request(PersistentVolumeClaim claim) {
        return claim.getSpec() == null || claim.getSpec().getResources() == null
                ? Resources.NONE
                : Amounts.read(claim.getSpec().getResources().getRequests());
    }

    private static int missingPods(StatefulSet set) {
        int present = set.getStatus() == null ? 0 : count(set.getStatus().getReplicas());
        int ready = set.getStatus() == null ? 0 : count(set.getStatus().getReadyReplicas());
        boolean waitsForItsOwnPod = !"Parallel".equals(set.getSpec().getPodManagementPolicy()) && ready < present;
        return waitsForItsOwnPod ? 0 : count(set.getSpec().getReplicas()) - present;
    }

    private static int missingPods(JobSpec spec, JobStatus status) {
        boolean ended = status.getConditions().stream()
                .anyMatch(it -> JOB_ENDINGS.contains(it.getType()) && "True".equals(it.getStatus()));
        boolean runsElsewhere =
                spec.getManagedBy() != null && !spec.getManagedBy().equals("kubernetes.io/job-controller");
        if (ended || runsElsewhere || Boolean.TRUE.equals(spec.getSuspend())) {
            return 0;
        }
        int succeeded = count(status.getSucceeded());
        if (status.getUncountedTerminatedPods() != null) {
            succeeded += status.getUncountedTerminatedPods().getSucceeded().size();
        }
        int parallelism = count(spec.getParallelism());
        // A Job with no number of completions starts no pod once one has succeeded.
        int toDo = spec.getCompletions() != null ? spec.getCompletions() - succeeded : succeeded > 0 ? 0 : parallelism;
        return Math.min(parallelism, toDo) - count(status.getActive());
    }

    private static Resources eachPod(HasMetadata workload, Resources defaults) {
        if (workload instanceof ReplicaSet set) {
            return request(set.getSpec().getTemplate(), defaults)
                    .max(failure(set).map(Workloads::requestedIn).orElse(Resources.NONE));
        }
        if (workload instanceof StatefulSet set) {
            return set.getSpec().getVolumeClaimTemplates().stream()
                    .map(Workloads::request)
                    .reduce(request(set.getSpec().getTemplate(), defaults), Resources::plus);
        }
        return request(((Job) workload).getSpec().getTemplate(), defaults);
    }

    private static Resources request(PodTemplateSpec template, Resources defaults) {
        return Pods.request(template.getSpec(), defaults).plus(ONE_POD);
    }

    /** Any refusal counts: the condition keeps its first message, though the quota may be the cause by now. */
    private static Optional<String> failure(ReplicaSet set) {
        return set.getStatus() == null
                ? Optional.empty()
                : set.getStatus().getConditions().stream()
                        .filter(it -> "FailedCreate".equals(it.getReason()) && "True".equals(it.getStatus()))
                        .map(ReplicaSetCondition::getMessage)
                        .map(String::valueOf)
                        .findFirst();
    }

    /** The refusal gives the pod's request after admission, with any injected sidecar and runtime overhead. */
    private static Resources requestedIn(String refusal) {
        Matcher list = REQUESTED.matcher(refusal);
        Resources requested = Resources.NONE;
        try {
            for (String entry : list.find() ? list.group(1).split(",", -1) : new String[0]) {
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
