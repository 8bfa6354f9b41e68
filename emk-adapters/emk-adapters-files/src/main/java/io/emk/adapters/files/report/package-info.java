/** One self-contained HTML page with charts. Start with {@link io.emk.adapters.files.report.Report}. */
@NullMarked
package io.emk.adapters.files.report;

import org.jspecify.annotations.NullMarked;
