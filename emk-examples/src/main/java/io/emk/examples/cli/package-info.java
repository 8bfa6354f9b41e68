/** What every command shares: where its output goes, tables, JSON, warnings and progress. */
@NullMarked
package io.emk.examples.cli;

import org.jspecify.annotations.NullMarked;
