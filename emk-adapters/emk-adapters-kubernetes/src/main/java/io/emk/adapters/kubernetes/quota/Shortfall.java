package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.util.List;

/**
 * Pods that a workload wants and does not have.
 *
 * @param count how many of them are demand. Pods beyond a Deployment's size are not, nor are those that will take the
 *     room of a pod that is leaving
 * @param progress changes whenever the workload is edited or gets a pod
 */
record Shortfall(Workload workload, Resources each, int count, State state, List<Long> progress) {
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
}
