/** Stage 6: reasons and warnings, worked out when somebody asks. */
@NullMarked
package io.emk.model.policy.quota.internal.explain;

import org.jspecify.annotations.NullMarked;
