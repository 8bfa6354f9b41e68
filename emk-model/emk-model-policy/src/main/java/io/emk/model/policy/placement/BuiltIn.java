package io.emk.model.policy.placement;

import java.util.Locale;

/** The criteria that every profile weighs, in column order: the dissertation's ten, then devices. */
enum BuiltIn {
    CPU,
    MEMORY,
    DISK,
    QUOTA,
    ROLES,
    NETWORK_POLICY,
    NODE_ISOLATION,
    STORAGE_ISOLATION,
    QOS,
    FAIRNESS,
    DEVICES;

    /** Returns the name that settings and explanations use. */
    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
