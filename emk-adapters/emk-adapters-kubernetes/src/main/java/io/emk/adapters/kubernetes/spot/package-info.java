/** The kind {@code SpotScaler}, and reading and scaling what it names. Start with {@link io.emk.adapters.kubernetes.spot.SpotSnapshotReader}. */
@NullMarked
package io.emk.adapters.kubernetes.spot;

import org.jspecify.annotations.NullMarked;
