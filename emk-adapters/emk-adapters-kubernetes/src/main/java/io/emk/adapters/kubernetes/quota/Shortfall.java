package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.util.ArrayList;
import java.util.List;

/**
 * Pods that a workload wants and does not have.
 *
 * @param each what one of them requests
 * @param count how many of them are demand. Pods beyond a Deployment's size are not, nor are those that will take the
 *     room of a pod that is leaving
 * @param claims the storage that a StatefulSet must claim for each of the last {@code withClaims} of them
 * @param newestPod when its newest pod was created, in seconds since the epoch, or 0 if it has none
 * @param progress changes whenever the workload is edited or gets a pod
 */
record Shortfall(
        Workload workload,
        Resources each,
        int count,
        Resources claims,
        int withClaims,
        State state,
        long newestPod,
        List<Long> progress) {
    /** Why the pods are not there. */
    enum State {
        /** The controller says that they were refused. */
        REFUSED,
        /** The controller would create them now, and does not say whether it has tried. */
        DUE,
        /** The controller is about to ask for them. */
        COMING,
        /** The controller waits for one of its own pods, to leave or to be ready. */
        WAITING
    }

    boolean mayBeInBackOff() {
        return state == State.REFUSED || state == State.DUE;
    }

    Shortfall withEach(Resources request) {
        return new Shortfall(workload, request, count, claims, withClaims, state, newestPod, progress);
    }

    /** Returns what the next pod needs. */
    Resources next() {
        return count > withClaims ? each : each.plus(claims);
    }

    Resources total() {
        return each.times(count).plus(claims.times(withClaims));
    }

    List<BlockedPods> asBlocked() {
        List<BlockedPods> pods = new ArrayList<>(2);
        if (count > withClaims) {
            pods.add(new BlockedPods(each, count - withClaims));
        }
        if (withClaims > 0) {
            pods.add(new BlockedPods(each.plus(claims), withClaims));
        }
        return pods;
    }
}
