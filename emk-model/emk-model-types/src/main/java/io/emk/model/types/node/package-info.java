/** Nodes, what pods ask of them, and whether one fits the other. Start with {@link io.emk.model.types.node.ClusterNode}. */
@NullMarked
package io.emk.model.types.node;

import org.jspecify.annotations.NullMarked;
