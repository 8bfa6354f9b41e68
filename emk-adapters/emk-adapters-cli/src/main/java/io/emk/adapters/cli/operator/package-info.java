/** What {@code emk operator} shares with the features that it runs. */
@NullMarked
package io.emk.adapters.cli.operator;

import org.jspecify.annotations.NullMarked;
