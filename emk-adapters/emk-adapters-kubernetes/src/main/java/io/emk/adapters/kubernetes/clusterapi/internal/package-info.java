/** Access to other projects' kinds. Not part of the API. */
@NullMarked
package io.emk.adapters.kubernetes.clusterapi.internal;

import org.jspecify.annotations.NullMarked;
