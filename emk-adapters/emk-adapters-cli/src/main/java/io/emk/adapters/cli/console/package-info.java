/** What every command shares: where its output goes, tables, JSON, warnings and progress. */
@NullMarked
package io.emk.adapters.cli.console;

import org.jspecify.annotations.NullMarked;
