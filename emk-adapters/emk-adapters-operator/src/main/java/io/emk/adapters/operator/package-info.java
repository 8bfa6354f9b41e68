/** What the decisions' reconcilers and servers share. Each decision has a package below this one. */
@NullMarked
package io.emk.adapters.operator;

import org.jspecify.annotations.NullMarked;
