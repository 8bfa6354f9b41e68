package io.emk.adapters.spec;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Whether a reconciler acts on its plan. */
public enum Mode {
    /** Publishes the plan in the resource's status and changes nothing else. The default. */
    @JsonProperty("Recommend")
    RECOMMEND,

    /** Applies the plan. */
    @JsonProperty("Enforce")
    ENFORCE
}
