package io.emk.model.policy.placement;

/** Something that keeps a namespace's pods from troubling their neighbours. */
public enum Fence {
    /** The namespace has a ResourceQuota. */
    QUOTA,
    /** The namespace has a Role and a RoleBinding. */
    ROLES,
    /** The namespace has a NetworkPolicy. */
    NETWORK_POLICY
}
