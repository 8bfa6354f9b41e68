/** Feeds node placement from Kubernetes objects: once, with {@link io.emk.adapters.kubernetes.placement.PlacementSnapshotReader}, or continuously, with {@link io.emk.adapters.kubernetes.placement.LivePlacer}. */
@NullMarked
package io.emk.adapters.kubernetes.placement;

import org.jspecify.annotations.NullMarked;
