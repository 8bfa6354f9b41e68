/** Reads the traces that placement replays, and reads and writes trained models. */
@NullMarked
package io.emk.adapters.files.internal.placement;

import org.jspecify.annotations.NullMarked;
