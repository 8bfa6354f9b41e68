/** What the decisions' adapters and reconcilers share. Not part of the API. */
@NullMarked
package io.emk.adapters.kubernetes.internal;

import org.jspecify.annotations.NullMarked;
