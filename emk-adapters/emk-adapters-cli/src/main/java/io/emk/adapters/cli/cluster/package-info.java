/** Kubernetes objects from saved manifests or from one listing, for the commands that only read a cluster. */
@NullMarked
package io.emk.adapters.cli.cluster;

import org.jspecify.annotations.NullMarked;
