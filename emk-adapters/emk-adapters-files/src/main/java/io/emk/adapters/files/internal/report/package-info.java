/** Self-contained HTML pages with charts. Not part of the API. */
@NullMarked
package io.emk.adapters.files.internal.report;

import org.jspecify.annotations.NullMarked;
