/** Works a queue on spot instances and keeps its deadline. Start with {@link io.emk.model.policy.spot.SpotPlanner}. */
@NullMarked
package io.emk.model.policy.spot;

import org.jspecify.annotations.NullMarked;
