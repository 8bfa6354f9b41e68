/** The commands that rank a matrix and choose its weights. */
@NullMarked
package io.emk.adapters.cli.ranking;

import org.jspecify.annotations.NullMarked;
