package io.emk.model.policy.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Like pods and their controller: a Deployment with the default strategy, or with {@link #batch} a Job. */
final class Workload {
    static final class Pod {
        final String name;
        final Instant started;
        final int version;
        Instant goneBy;

        Pod(String name, Instant started, int version) {
            this.name = name;
            this.started = started;
            this.version = version;
        }
    }

    final String tenant;
    final String name;
    final Resources pod;
    final List<Pod> pods = new ArrayList<>();
    int replicas;
    int version;

    /** The last version of which it had all its pods. */
    int finishedVersion;

    boolean batch;
    boolean rolls;
    boolean refused;
    /** Between the old and the new pods of a Recreate, its controller makes none. */
    boolean paused;
    /** How many pods its PodDisruptionBudget lets be missing, or null if it has none. */
    Integer mayDisrupt;

    Workload(String tenant, String name, Resources pod, int replicas) {
        this.tenant = tenant;
        this.name = name;
        this.pod = pod;
        this.replicas = replicas;
    }

    Workload asJob() {
        batch = true;
        return this;
    }

    Workload rolling() {
        rolls = true;
        return this;
    }

    /** Ends the oldest pods at once. */
    void end(int count) {
        pods.subList(0, Math.min(count, pods.size())).clear();
    }

    int alive() {
        return (int) pods.stream().filter(each -> each.goneBy == null).count();
    }

    Resources used() {
        return pod.times(pods.size());
    }

    int missing() {
        return Math.max(0, replicas - alive());
    }

    boolean isRolling() {
        return rolls && pods.stream().anyMatch(each -> each.goneBy == null && each.version != version);
    }

    /** Returns how many pods its controller would make now. */
    int lacks() {
        return paused ? 0 : Math.max(0, replicas + (isRolling() ? 1 : 0) - alive());
    }

    /** Below four replicas, a quarter of them rounds down to none that may be unavailable. */
    Resources surgePod() {
        return rolls && replicas > 0 && replicas < 4 ? pod : Resources.NONE;
    }

    Resources surgeInUse() {
        return isRolling() ? pod.times(Math.max(0, alive() - replicas)) : Resources.NONE;
    }

    Optional<Resources> replacing() {
        return rolls && version != finishedVersion
                ? Optional.of(pod.times(Math.max(0, replicas - pods.size())))
                : Optional.empty();
    }

    /** Removes what a scale-down or a rolling update has made needless. */
    void retire() {
        while (alive() > replicas || (isRolling() && alive() > replicas - replicas / 4)) {
            pods.remove(pods.stream()
                    .filter(each -> each.goneBy == null)
                    .findFirst()
                    .orElseThrow());
        }
    }

    int disruptionsAllowed() {
        return Math.max(0, mayDisrupt - missing());
    }

    Stream<RunningPod> runningPods() {
        return pods.stream()
                .map(each -> new RunningPod(
                        each.name,
                        each.name,
                        pod,
                        each.started,
                        0,
                        true,
                        RunningPod.Control.REPLACED,
                        mayDisrupt == null ? List.of() : List.of(name),
                        Optional.ofNullable(each.goneBy)));
    }
}
