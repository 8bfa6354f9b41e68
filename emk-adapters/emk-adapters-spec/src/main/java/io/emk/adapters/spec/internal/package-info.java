/** Each resource's fields, their checks and their meaning. The CRDs are generated from these classes, and files and the cluster both bind to them. The YAML is the API, and the classes are not. */
@NullMarked
package io.emk.adapters.spec.internal;

import org.jspecify.annotations.NullMarked;
