/** The indices by which the dissertation judges a quota policy. */
@NullMarked
package io.emk.model.replay.quota;

import org.jspecify.annotations.NullMarked;
